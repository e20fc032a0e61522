import { groupBy } from '@/lib/core/collections'
import { type Cause, type Payment, total } from './flows'
import type { ExclusionRule } from './rules'

/** A ruling that one rule was wrong about one payer's payments to one wallet. */
export interface Reinstatement {
  wallet: string
  payer: string
  rule: ExclusionRule
  /** In milliseconds. No flow may straddle either. */
  after?: number
  until: number
}

/**
 * Gives back what the rules took. It comes after them all, so that the same money cannot fall to the next rule, and
 * so that a swarm that loses one wallet is still a swarm.
 */
export function reinstate(payments: Iterable<Payment>, reinstatements: readonly Reinstatement[]): void {
  const byPayer = groupBy(reinstatements, ({ payer }): string | null => payer)
  for (const payment of payments) {
    const rulings = byPayer
      .get(payment.payer)
      ?.filter(
        ({ wallet, after = -Infinity, until }) =>
          wallet === payment.recipient && payment.at > after && payment.at <= until,
      )
    if (!rulings) continue
    const isWrong = (cause: Cause): boolean =>
      rulings.some(({ rule }) => rule === cause.rule || rule === cause.formerRule)
    payment.open += total(payment.excluded.filter(isWrong).map(({ volume }) => volume))
    payment.excluded = payment.excluded.filter((cause) => !isWrong(cause))
  }
}
