import { groupBy } from '@/lib/core/collections'
import { type Circuit, CircuitFinder } from './circuits'
import { exclude, least, shareOf, total } from './flows'
import { type Link, type Links, recentVolume } from './links'
import { type Purchase, type Purchases, paidVolume } from './purchases'
import { DEMAND } from './rules'

/** A stranger whom the seller once paid can pass a little of it to the seller's buyers. That must change nothing. */
function material(circuits: Circuit[], bought: Purchase[]): Circuit[] {
  const shareIn = (some: Circuit[], paid: bigint): number =>
    shareOf(total(some.map(({ volume }) => volume)), paid)
  const large = [...groupBy(circuits, ({ purchase }) => purchase)].flatMap(([{ paid }, own]) =>
    shareIn(own, paid) > DEMAND.loop.ofPaidToSellers ? own : [],
  )
  return shareIn(large, paidVolume(bought)) >= DEMAND.loop.ofAllPaid ? large : []
}

/** Excludes payments that the seller's own money came round to make, in any number of hops and in either order. */
export function excludeLoops(links: Links, purchases: Purchases, conduits: ReadonlySet<string>): void {
  const sales = groupBy(
    purchases.payers().flatMap((payer) => purchases.by(payer)),
    ({ seller }) => seller,
  )
  const finder = new CircuitFinder(links, conduits)
  const circuits = [...sales].flatMap(([seller, own]) => finder.find(seller, own))
  for (const [payer, own] of groupBy(circuits, ({ purchase }) => purchase.payer)) {
    // Several sellers' money may arrive by one link, which still explains no more than it carried.
    const explained = new Map<Link, bigint>()
    for (const { purchase, path, volume } of material(own, purchases.by(payer))) {
      const last = path.at(-1) as Link
      const used = explained.get(last) ?? 0n
      const limit = least(volume, recentVolume(last) - used)
      explained.set(
        last,
        used + exclude(purchases.paymentsOf(purchase), limit, links.causeAlong(path, 'loop')),
      )
    }
  }
}
