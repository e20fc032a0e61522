import fc from 'fast-check'
import { expect, it } from 'vitest'
import { drawNarrow, drawWide, NODE_HEIGHT } from './graph-layout'
import { graphOf } from './graph-model'

const at = (name) => `0x${String(name).padStart(40, '0')}`
const WALLET = at('seller')

const payer = (name, more = {}) => ({
  address: at(name),
  volume: '10000',
  rule: null,
  via: [],
  funder: null,
  ...more,
})
const reportOf = (payers, outflows = []) => ({
  excluded: {},
  neighbourhood: { payers, otherPayers: { payers: 0, volume: '0' }, outflows },
})

it('collapses a long loop, and gives a swarm its one funder', () => {
  const ring = payer('ring', {
    rule: 'loop',
    via: [WALLET, ...Array.from({ length: 28 }, (_, hop) => at(hop))],
  })
  const swarm = ['a', 'b'].map((name) => payer(name, { rule: 'common_funder', via: [at('root')] }))
  expect(graphOf(WALLET, reportOf([ring, ...swarm]), new Map([[at('b'), 1n]])).families).toMatchObject([
    { funder: { title: at('root') }, comesRound: false, payers: [{ kind: 'excluded' }, { kind: 'mixed' }] },
    { funder: { name: '29 hops' }, comesRound: true },
  ])
})

it.each([
  ['10000', 'excluded'],
  ['15000', 'mixed'],
  ['30000', 'independent'],
])('with %s independent in all, draws the other payers as %s', (volume, kind) => {
  const report = { ...reportOf([payer('a')]), funnel: { independent: { volume } } }
  report.neighbourhood.otherPayers = { payers: 2, volume: '20000' }
  expect(graphOf(WALLET, report, new Map([[at('a'), 10_000n]])).families[1].payers).toMatchObject([{ kind }])
})

it('keeps apart two funders whose addresses look alike', () => {
  const payers = ['1dead', '2dead'].map((name) =>
    payer(`of${name}`, { funder: { address: at(name), conduit: null } }),
  )
  expect(graphOf(WALLET, reportOf(payers), new Map()).families).toHaveLength(2)
})

it('draws every box inside the picture, and none over another', () => {
  const vias = [
    [],
    [WALLET],
    [WALLET, at('x')],
    [WALLET, at('x'), at('y')],
    [at('root')],
    [at('root'), at('x')],
  ]
  const graphs = fc.tuple(fc.array(fc.constantFrom(...vias), { minLength: 1, maxLength: 12 }), fc.nat(4))
  const property = fc.property(graphs, ([paths, sent]) => {
    const payers = paths.map((via, index) => payer(index, { via, rule: via.length > 0 ? 'loop' : null }))
    const outflows = Array.from({ length: sent }, (_, index) => ({
      address: at(index),
      conduit: null,
      volume: '1',
    }))
    const graph = graphOf(WALLET, reportOf(payers, outflows), new Map())
    for (const { boxes, width, height } of [drawWide(graph), drawNarrow(graph)]) {
      const overlap = (one, other) =>
        Math.abs(one.y - other.y) < NODE_HEIGHT &&
        one.x < other.x + other.width &&
        other.x < one.x + one.width
      expect(boxes.filter((box) => box.x + box.width > width || box.y + NODE_HEIGHT / 2 > height)).toEqual([])
      expect(boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other)))).toEqual([])
    }
  })
  fc.assert(property, { seed: 1 })
})
