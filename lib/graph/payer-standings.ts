import { groupBy } from '@/lib/core/collections'
import { isPayment, largestFirst, openVolume, type Payment, total, volumeOf } from './flows'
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

/** A payer whose funding has not been read at all is left out, since it would pass for a cluster of its own. */
export function judgePayers({ screening, spansOf }: Survey, wallet: string): PayerStanding[] {
  const payments = screening.inflows.get(wallet)?.filter(isPayment) ?? []
  return [...groupBy(payments, ({ payer }) => payer)].flatMap(([payer, paid]) => {
    if (payer === null || spansOf(payer, 'in').length === 0) return []
    return {
      payer,
      volume: total(paid.map(volumeOf)),
      independentVolume: openVolume(paid),
      rule: mainRuleOf(paid),
      standing: screening.grossStandingOf(payer),
      cluster: screening.clusterOf(payer),
    }
  })
}
