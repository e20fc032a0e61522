import { groupBy } from '@/lib/core/collections'
import { largestFirst, openVolume, type Payment, total, volumeOf } from './flows'
import type { ExclusionRule } from './rules'
import type { Survey } from './wallet-report'

/** What the graph made of one payer of one wallet over the whole history, which decides whether it may attest. */
export interface PayerStanding {
  payer: string
  volume: bigint
  independentVolume: bigint
  /** The rule that excluded the most of it, if any did. */
  rule: ExclusionRule | null
  standing: number
  cluster: string
}

function mainRuleOf(payments: Payment[]): ExclusionRule | null {
  const causes = groupBy(
    payments.flatMap(({ excluded }) => excluded),
    ({ rule }) => rule,
  )
  return largestFirst(causes, ([, alike]) => total(alike.map(({ volume }) => volume)))[0]?.[0] ?? null
}

/**
 * Every payer of every wallet, in the order of their addresses. A payer whose funding has not been read at all is left
 * out, since it would pass for a cluster of its own.
 */
export function* judgePayers({ screening, spansOf }: Survey): Generator<PayerStanding & { wallet: string }> {
  for (const payer of screening.payments.keys().sort()) {
    if (spansOf(payer, 'in').length === 0) continue
    const [standing, cluster] = [screening.grossStandingOf(payer), screening.clusterOf(payer)]
    for (const [wallet, paid] of groupBy(screening.payments.get(payer), ({ recipient }) => recipient)) {
      const volume = total(paid.map(volumeOf))
      const independentVolume = openVolume(paid)
      const rule = independentVolume === volume ? null : mainRuleOf(paid)
      yield { payer, wallet, volume, independentVolume, rule, standing, cluster }
    }
  }
}
