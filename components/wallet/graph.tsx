import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { cleanText } from '@/lib/core/text'
import { DEMAND } from '@/lib/graph/rules'
import { Caption } from '../ui/caption'
import { Section } from '../ui/layout'
import { RulesLink } from '../ui/rule'
import { type Box, type Drawing, drawNarrow, drawWide, type Edge, NODE_HEIGHT } from './graph-layout'
import { describeGraph, type Graph } from './graph-model'

/** In the order of drawing, so that where lines share a way the last shows. */
const LINES: Record<Edge['kind'], { name: string; colour: string; width: number; dashes?: string }> = {
  transfer: { name: 'Other transfers', colour: 'var(--color-edge)', width: 1 },
  excluded: { name: 'Excluded', colour: 'var(--color-muted)', width: 1.5, dashes: '2 3' },
  mixed: { name: 'Partly excluded', colour: 'var(--color-accent)', width: 1.5, dashes: '2 3' },
  independent: { name: 'Independent', colour: 'var(--color-accent)', width: 1.5 },
  round: { name: 'Back from this wallet', colour: 'var(--color-live)', width: 1.5 },
}
const KINDS = Object.keys(LINES) as Edge['kind'][]
const PADDING = 8
/** About how wide a letter of a note is. */
const LETTER = 4.8

function Line({ kind, path, tip: [x, y, direction] }: Edge): ReactNode {
  const { colour, width, dashes } = LINES[kind]
  return (
    <g data-line={kind}>
      <path d={path} fill="none" stroke={colour} strokeWidth={width} strokeDasharray={dashes} />
      <path d={`M${x} ${y}l${-7 * direction} -3.5v7z`} fill={colour} />
    </g>
  )
}

function NodeBox({ node, x, y, width, isWallet }: Box & { isWallet: boolean }): ReactNode {
  return (
    <g transform={`translate(${x} ${y - NODE_HEIGHT / 2})`} className={isWallet ? 'fill-paper' : 'fill-ink'}>
      <title>{node.title}</title>
      <rect
        width={width}
        height={NODE_HEIGHT}
        rx="3"
        className={isWallet ? 'fill-ink' : 'fill-card stroke-skipped'}
      />
      <text x={PADDING} y="15" fontSize="11" className="font-mono">
        {node.name}
      </text>
      {node.volume && (
        <text x={width - PADDING} y="15" fontSize="11" textAnchor="end">
          {formatUsdc(node.volume)}
        </text>
      )}
      <text x={PADDING} y="28.5" fontSize="10" className={isWallet ? '' : 'fill-muted'}>
        {cleanText(node.note, Math.floor((width - PADDING) / LETTER))}
      </text>
    </g>
  )
}

function Picture({
  graph,
  drawing,
  className,
}: {
  graph: Graph
  drawing: Drawing
  className: string
}): ReactNode {
  const { width, height, headings, boxes, edges } = drawing
  return (
    <svg
      role="img"
      aria-label={describeGraph(graph)}
      viewBox={`0 0 ${width} ${height}`}
      className={className}
    >
      {headings.map(({ text, x, y }) => (
        <text
          key={text}
          x={x}
          y={y}
          fontSize="9.5"
          className="fill-muted font-medium tracking-wider uppercase"
        >
          {text}
        </text>
      ))}
      {KINDS.flatMap((kind) => edges.filter((edge) => edge.kind === kind)).map((edge) => (
        <Line key={edge.path} {...edge} />
      ))}
      {boxes.map((box) => (
        <NodeBox key={`${box.x} ${box.y}`} {...box} isWallet={box.node === graph.wallet} />
      ))}
    </svg>
  )
}

export function WalletGraph({ graph }: { graph: Graph }): ReactNode {
  const wide = drawWide(graph)
  const used = KINDS.filter((kind) => wide.edges.some((edge) => edge.kind === kind)).map(
    (kind) => LINES[kind],
  )
  return (
    <Section id="graph" title="Its part of the payment graph" aside={<RulesLink id="demand-exclusions" />}>
      <figure>
        <Caption
          title="The largest flows"
          lines={used.filter(({ dashes }) => !dashes)}
          dashed={used.filter(({ dashes }) => dashes)}
        />
        <Picture graph={graph} drawing={wide} className="mx-auto mt-4 w-full max-w-5xl max-md:hidden" />
        <Picture
          graph={graph}
          drawing={drawNarrow(graph)}
          className="mx-auto mt-4 w-full max-w-md md:hidden"
        />
        <p className="mt-3 text-xs text-muted">
          Payments are those of the window. Funding and outflows go back up to {DEMAND.historyDays} days, net
          of what went straight back. A line shows that money moved, and not who controls an address.
        </p>
      </figure>
    </Section>
  )
}
