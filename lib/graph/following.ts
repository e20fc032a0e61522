import { shareOf, total } from './flows'
import { type Purchases, paidVolume } from './links'
import { DEMAND } from './rules'

/** The sellers that a group of payers pay as one: nearly all of them do, or most do, with most of their money. */
export function sellersFollowedBy(payers: readonly string[], purchases: Purchases): string[] {
  const { wallets, nearlyAll, most } = DEMAND.swarm
  const takings = new Map<string, { payers: number; volume: bigint }>()
  for (const payer of payers) {
    for (const [seller, payments] of purchases.get(payer) ?? []) {
      const { payers = 0, volume = 0n } = takings.get(seller) ?? {}
      takings.set(seller, { payers: payers + 1, volume: volume + paidVolume([payments]) })
    }
  }
  const spent = total([...takings.values()].map(({ volume }) => volume))
  return [...takings].flatMap(([seller, taken]) => {
    const share = taken.payers / payers.length
    const isFollowed = share >= nearlyAll || (share > most && shareOf(taken.volume, spent) > most)
    return taken.payers >= wallets && isFollowed ? [seller] : []
  })
}
