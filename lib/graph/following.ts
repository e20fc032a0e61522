import { groupBy, sum } from '@/lib/core/collections'
import type { Link } from './links'
import { type Purchases, paidVolume } from './purchases'
import { DEMAND } from './rules'

const { wallets, nearlyAll, most } = DEMAND.swarm

interface Custom {
  seller: string
  payer: string
  /** This seller gets most of what the payer spends, or most of what the payer was given. */
  isDevoted: boolean
  isDrained: boolean
}

/**
 * For each seller that wallets with one funder pay as one, which of them do. Wallets are counted and volume is not,
 * so that no one payment can tip the others.
 */
export function followersAmong(fundings: readonly Link[], purchases: Purchases): Map<string, string[]> {
  const customs = fundings.flatMap(({ to: payer, volume: funded }) => {
    const bought = purchases.by(payer)
    const spent = paidVolume(bought)
    return bought.map(
      ({ seller, paid }): Custom => ({
        seller,
        payer,
        isDevoted: 2n * paid > spent,
        isDrained: 2n * paid > funded && 2n * paid > spent,
      }),
    )
  })
  const groupsOf = (some: Custom[]): [string, Custom[]][] =>
    [...groupBy(some, ({ seller }) => seller)].filter(([, group]) => group.length >= wallets)
  const drained = groupsOf(customs.filter(({ isDrained }) => isDrained))
  // The wider groups come last, and replace the narrower.
  const followed = [
    ...(sum(drained.map(([, group]) => group.length)) > most * fundings.length ? drained : []),
    ...groupsOf(customs.filter(({ isDevoted }) => isDevoted)).filter(
      ([, group]) => group.length > most * fundings.length,
    ),
    ...groupsOf(customs).filter(([, group]) => group.length >= nearlyAll * fundings.length),
  ]
  return new Map(followed.map(([seller, group]) => [seller, group.map(({ payer }) => payer)]))
}
