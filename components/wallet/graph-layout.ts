import type { Graph, Node, Payer } from './graph-model'

export const NODE_HEIGHT = 36
const PITCH = 46
const TOP = 24
const BEND = 8
/** Where money that comes round runs up the left side. */
const LANE = 2

export interface Box {
  node: Node
  /** Its left edge, and its middle line. */
  x: number
  y: number
  width: number
}

export interface Edge {
  kind: Payer['kind'] | 'transfer' | 'round'
  path: string
  /** Where it ends, and whether it then points right (1) or left (-1). */
  tip: [x: number, y: number, direction: 1 | -1]
}

export interface Drawing {
  width: number
  height: number
  headings: { text: string; x: number; y: number }[]
  boxes: Box[]
  edges: Edge[]
}

type Column = Pick<Box, 'x' | 'width'>

const rowAt = (row: number): number => TOP + NODE_HEIGHT / 2 + row * PITCH

function outflowHeading({ families, outflows }: Graph): string {
  if (outflows.length > 0) return 'Outflows'
  return families.some(({ comesRound }) => comesRound) ? 'No other outflow seen' : 'No outflow seen'
}

function across(from: Box, to: Box, kind: Edge['kind']): Edge {
  const start = from.x + from.width
  const middle = (start + to.x - BEND) / 2
  const path = `M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x - BEND} ${to.y}h3`
  return { kind, path, tip: [to.x, to.y, 1] }
}

/** Continues a path that has come to the foot of the lane, at the height `foot`. */
function comeRound(start: string, foot: number, to: Box): Edge {
  const path = `${start}H${LANE + BEND}Q${LANE} ${foot} ${LANE} ${foot - BEND}V${to.y + BEND}q0 -${BEND} ${BEND} -${BEND}H${to.x - 5}`
  return { kind: 'round', path, tip: [to.x, to.y, 1] }
}

/** One row a payer, with each funder level with the middle of its own. No two lines then cross. */
function placeFamilies(
  { families }: Graph,
  columns: { funders: Column; payers: Column },
): Pick<Drawing, 'headings' | 'boxes' | 'edges'> & { payers: (Box & { node: Payer })[]; reached: Box[] } {
  let row = 0
  const placed = families.map(({ funder, comesRound, payers }) => {
    const y = rowAt(row + (payers.length - 1) / 2)
    return {
      comesRound,
      funder: funder && { node: funder, ...columns.funders, y },
      payers: payers.map((node) => ({ node, ...columns.payers, y: rowAt(row++) })),
    }
  })
  const hasFunders = placed.some(({ funder }) => funder)
  return {
    headings: [
      ...(hasFunders ? [{ text: 'Funders', x: columns.funders.x, y: 12 }] : []),
      { text: 'Payers', x: columns.payers.x, y: 12 },
    ],
    boxes: placed.flatMap(({ funder, payers }) => (funder ? [funder, ...payers] : payers)),
    edges: placed.flatMap(({ funder, payers, comesRound }) =>
      funder ? payers.map((payer) => across(funder, payer, comesRound ? 'round' : 'transfer')) : [],
    ),
    payers: placed.flatMap(({ payers }) => payers),
    reached: placed.flatMap(({ comesRound, funder, payers }): Box[] =>
      comesRound ? (funder ? [funder] : payers) : [],
    ),
  }
}

/** Left to right: funders, payers, the wallet, its outflows. */
export function drawWide(graph: Graph): Drawing {
  const left = placeFamilies(graph, { funders: { x: 28, width: 124 }, payers: { x: 220, width: 176 } })
  const rows = Math.max(left.payers.length, graph.outflows.length)
  const middle = (left.payers.length - 1) / 2
  const wallet = { node: graph.wallet, x: 520, width: 104, y: rowAt(middle) }
  const firstOutflow = Math.max(0, middle - (graph.outflows.length - 1) / 2)
  const outflows = graph.outflows.map((node, row) => ({
    node,
    x: 700,
    width: 176,
    y: rowAt(firstOutflow + row),
  }))
  const foot = rowAt(left.payers.length - 1) + PITCH - BEND
  const down = `M${wallet.x + wallet.width / 2} ${wallet.y + NODE_HEIGHT / 2}V${foot - BEND}q0 ${BEND} -${BEND} ${BEND}`
  return {
    width: 878,
    height: Math.max(rowAt(rows - 1) + NODE_HEIGHT / 2, left.reached.length > 0 ? foot : 0) + 4,
    headings: [...left.headings, { text: outflowHeading(graph), x: 700, y: 12 }],
    boxes: [...left.boxes, wallet, ...outflows],
    edges: [
      ...left.edges,
      ...left.payers.map((payer) => across(payer, wallet, payer.node.kind)),
      ...outflows.map((outflow) => across(wallet, outflow, 'transfer')),
      ...left.reached.map((box) => comeRound(down, foot, box)),
    ],
  }
}

/** For a phone: the wallet lies under its payers, and its outflows under it. */
export function drawNarrow(graph: Graph): Drawing {
  const payers = { x: 158, width: 164 }
  const left = placeFamilies(graph, { funders: { x: 18, width: 114 }, payers })
  const wallet = { node: graph.wallet, x: 108, width: 104, y: rowAt(left.payers.length + 0.25) }
  const outflows = graph.outflows.map((node, row) => ({ node, ...payers, y: wallet.y + (row + 1.5) * PITCH }))
  const [trunk, branch, end] = [340, wallet.x + 20, wallet.x + wallet.width]
  const turn = (dx: number): string => `q0 ${BEND} ${dx} ${BEND}`
  const heading = {
    text: outflowHeading(graph),
    x: payers.x,
    y: wallet.y + 42,
  }
  return {
    width: 343,
    height: (outflows.at(-1)?.y ?? heading.y - 14) + NODE_HEIGHT / 2 + 2,
    headings: [...left.headings, heading],
    boxes: [...left.boxes, wallet, ...outflows],
    edges: [
      ...left.edges,
      ...left.payers.map(
        ({ node, x, y, width }): Edge => ({
          kind: node.kind,
          path: `M${x + width} ${y}H${trunk - BEND}q${BEND} 0 ${BEND} ${BEND}V${wallet.y - BEND}${turn(-BEND)}H${end + 5}`,
          tip: [end, wallet.y, -1],
        }),
      ),
      ...outflows.map(
        ({ x, y }): Edge => ({
          kind: 'transfer',
          path: `M${branch} ${wallet.y + NODE_HEIGHT / 2}V${y - BEND}${turn(BEND)}H${x - 5}`,
          tip: [x, y, 1],
        }),
      ),
      ...left.reached.map((box) => comeRound(`M${wallet.x} ${wallet.y}`, wallet.y, box)),
    ],
  }
}
