import { DirectedGraph } from 'graphology'
import { weightedOutDegree } from 'graphology-metrics/node/weighted-degree.js'
import { dayOf } from '@/lib/core/time'
import type { Books, FlowsByAddress } from './books'
import { least, type Payment, volumeOf } from './flows'
import { NONE, Numbering } from './packed/numbering'
import { Pairs } from './packed/pairs'
import { DEMAND } from './rules'

const { fullSpend, fullSellers, fullDays, weights } = DEMAND.standing
const FULL_SPEND = BigInt(fullSpend)
const PAYER = 'payer'
/** Making a graph is slow, and clearing one that has grown old leaves garbage that is collected late. */
const PAYERS_PER_GRAPH = 100

export interface Standings {
  /** From 0 to 1: how much a payer counts towards the demand of one wallet. */
  standingOf(payer: string, wallet: string): number
  /** The same before any seller's money is set against its payments, so that no seller can lower it. */
  grossStandingOf(payer: string): number
}

interface Custom {
  spend: number
  /** Only as many as count. */
  days: number[]
}

/** What a payer bought from one operator: all of it, and the part that stayed independent. */
type Trade = { all: Custom; independent: Custom }

function addDay(days: number[], day: number): void {
  if (days.length < fullDays && !days.includes(day)) days.push(day)
}

function add(custom: Custom, volume: bigint, at: number): void {
  if (volume === 0n) return
  // Nothing past the full spend counts, so the cap keeps every weight an exact integer.
  custom.spend += Number(least(volume, FULL_SPEND))
  addDay(custom.days, dayOf(at))
}

/** One payer's trade with each operator, by its number. */
function tradesOf(payments: readonly Payment[], operatorOf: (wallet: string) => number): Map<number, Trade> {
  const trades = new Map<number, Trade>()
  for (const payment of payments) {
    const { payer, recipient, excluded, open, at } = payment
    const outsideSwarm = excluded.reduce(
      (left, { rule, volume }) => (rule === 'common_funder' ? left - volume : left),
      volumeOf(payment),
    )
    if ((payer === recipient && open === 0n) || outsideSwarm === 0n) continue
    const operator = operatorOf(recipient)
    const trade = trades.get(operator) ?? { all: { spend: 0, days: [] }, independent: { spend: 0, days: [] } }
    trades.set(operator, trade)
    add(trade.all, outsideSwarm, at)
    add(trade.independent, open, at)
  }
  return trades
}

function beyondFirst(count: number, full: number): number {
  return Math.min(1, (count - 1) / (full - 1))
}

function weigh(graph: DirectedGraph<object, Trade>, customOf: (trade: Trade) => Custom): number {
  const spend = weightedOutDegree(graph, PAYER, (_, trade) => customOf(trade).spend)
  const days: number[] = []
  graph.forEachEdge((_, trade) => {
    for (const day of customOf(trade).days) addDay(days, day)
  })
  const habit =
    weights.base +
    weights.sellers * beyondFirst(graph.size, fullSellers) +
    weights.days * beyondFirst(days.length, fullDays)
  return Math.round(Math.min(1, spend / fullSpend) * habit * 1e6) / 1e6
}

/** A payer's own edges. The whole graph would take gigabytes, so one payer's take the place of the last one's. */
function redraw(graph: DirectedGraph<object, Trade>, trades: Iterable<Trade>): void {
  graph.clear()
  for (const trade of trades)
    graph.mergeEdgeWithKey(`to ${graph.size}`, PAYER, `operator ${graph.size}`, trade)
}

/**
 * Standing rests on a payer's own edges, and not on a rank such as PageRank, which any stranger's payment would
 * shift. It is linear in spend, so splitting money among wallets gains nothing. What was paid to other sellers counts
 * even if they sent it back, or a seller could lower its rivals by refunding their buyers.
 */
export function standingsOf(
  { addresses, length }: Books,
  payments: FlowsByAddress<Payment>,
  operatorOf: (wallet: string) => string,
): Standings {
  const operators = new Numbering<string>()
  let graph = new DirectedGraph<object, Trade>()
  const gross = new Float64Array(addresses.size)
  const dealings = new Pairs(length)
  const towards = new Float64Array(length)
  for (const [index, payer] of payments.keys().entries()) {
    if (index % PAYERS_PER_GRAPH === 0) graph = graph.nullCopy()
    const trades = tradesOf(payments.get(payer), (wallet) => operators.add(operatorOf(wallet)))
    if (trades.size === 0) continue
    redraw(graph, trades.values())
    const [number, whole] = [addresses.find(payer), weigh(graph, ({ all }) => all)]
    gross[number] = whole
    for (const [operator, own] of trades) {
      if (own.independent.spend === 0) continue
      towards[dealings.add(number, operator)] =
        own.independent.spend < own.all.spend
          ? weigh(graph, (trade) => (trade === own ? own.independent : trade.all))
          : whole
    }
  }
  return {
    standingOf: (payer, wallet) => {
      const dealing = dealings.find(addresses.find(payer), operators.find(operatorOf(wallet)))
      return dealing === NONE ? 0 : (towards[dealing] as number)
    },
    grossStandingOf: (payer) => gross[addresses.find(payer)] ?? 0,
  }
}
