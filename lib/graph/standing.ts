import { DirectedGraph } from 'graphology'
import { weightedOutDegree } from 'graphology-metrics/node/weighted-degree'
import { formatDay } from '@/lib/core/time'
import { least, type Payment } from './flows'
import { DEMAND } from './rules'

const { fullSpend, fullSellers, fullDays, weights } = DEMAND.standing

type Trade = DirectedGraph<{ days?: Set<string> }, { weight: number }>

/** Payers, with an edge to each operator that they paid independently. */
function tradeOf(payments: readonly Payment[], operatorOf: (wallet: string) => string): Trade {
  const trade: Trade = new DirectedGraph()
  for (const { payer, recipient, open, at } of payments) {
    if (payer === null || open === 0n) continue
    trade.updateNode(payer, ({ days = new Set<string>() }) => ({ days: days.add(formatDay(at)) }))
    // Nothing past the full spend counts, so the cap keeps every weight an exact integer.
    const spent = Number(least(open, BigInt(fullSpend)))
    trade.updateEdge(payer, `operator ${operatorOf(recipient)}`, ({ weight = 0 }) => ({
      weight: weight + spent,
    }))
  }
  return trade
}

/**
 * Each payer's standing, from 0 to 1. It rests on the payer's own edges, and not on a rank such as PageRank, which
 * any stranger's payment would shift. It is linear in spend, so splitting money among wallets gains nothing.
 */
export function standingsOf(
  payments: readonly Payment[],
  operatorOf: (wallet: string) => string,
): Map<string, number> {
  const trade = tradeOf(payments, operatorOf)
  const beyondFirst = (count: number, full: number): number => Math.min(1, (count - 1) / (full - 1))
  const standings = new Map<string, number>()
  trade.forEachNode((payer, { days }) => {
    if (!days) return
    const spend = Math.min(1, weightedOutDegree(trade, payer, 'weight') / fullSpend)
    const habit =
      weights.base +
      weights.sellers * beyondFirst(trade.outDegree(payer), fullSellers) +
      weights.days * beyondFirst(days.size, fullDays)
    standings.set(payer, Math.round(spend * habit * 1e6) / 1e6)
  })
  return standings
}
