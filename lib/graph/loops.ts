import { groupBy } from '@/lib/core/collections'
import { type Circuit, CircuitFinder } from './circuits'
import { exclude, least, openVolume, type Payment, shareOf, total } from './flows'
import { causeAlong, type Link, type Links, type Purchases, paidVolume, recentVolume } from './links'
import { DEMAND } from './rules'

/** A circuit, and the payments that it may explain. */
type Loop = Circuit & { payments: Payment[] }

/** A stranger whom the seller once paid can pass a little of it to the seller's buyers. That must change nothing. */
function material(loops: Loop[], bought: Map<string, Payment[]>): Loop[] {
  const shareIn = (some: Loop[], payments: Iterable<Payment[]>): number =>
    shareOf(total(some.map(({ volume }) => volume)), paidVolume(payments))
  const large = [...groupBy(loops, ({ payments }) => payments)].flatMap(([payments, own]) =>
    shareIn(own, [payments]) > DEMAND.loop.ofPaidToSellers ? own : [],
  )
  return shareIn(large, bought.values()) >= DEMAND.loop.ofAllPaid ? large : []
}

/** Excludes payments that the seller's own money came round to make, in any number of hops and in either order. */
export function excludeLoops(links: Links, purchases: Purchases, conduits: ReadonlySet<string>): void {
  const sales = new Map<string, Map<string, Payment[]>>()
  for (const [payer, bought] of purchases)
    for (const [seller, paid] of bought) sales.set(seller, (sales.get(seller) ?? new Map()).set(payer, paid))
  const finder = new CircuitFinder(links, conduits)
  const loops = [...sales].flatMap(([seller, payers]) => {
    const paid = new Map([...payers].map(([payer, payments]) => [payer, openVolume(payments)]))
    return finder
      .find(seller, paid)
      .map((circuit) => ({ ...circuit, payments: payers.get(circuit.payer) ?? [] }))
  })
  for (const [payer, own] of groupBy(loops, (loop) => loop.payer)) {
    // Several sellers' money may arrive by one link, which still explains no more than it carried.
    const explained = new Map<Link, bigint>()
    for (const { payments, path, volume } of material(own, purchases.get(payer) ?? new Map())) {
      const last = path.at(-1) as Link
      const used = explained.get(last) ?? 0n
      const taken = exclude(payments, least(volume, recentVolume(last) - used), causeAlong(path, 'loop'))
      explained.set(last, used + taken)
    }
  }
}
