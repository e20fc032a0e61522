import { groupBy } from '@/lib/core/collections'
import { exclude, least, openVolume, type Payment, shareOf, total } from './flows'
import { causeAlong, type Link, type Links, linksFrom, type Purchases, paidVolume } from './links'
import { DEMAND } from './rules'

/** Money that left a seller, and reached one of its payers by this path. */
interface Circuit {
  payer: string
  payments: Payment[]
  path: Link[]
  volume: bigint
}

/** For each address that the seller's money can reach, the last link of a shortest way there. */
function reach(
  links: Links,
  seller: string,
  conduits: ReadonlySet<string>,
  hasRoom: (link: Link) => boolean,
): Map<string, Link> {
  const reachedBy = new Map<string, Link>()
  const queue = [seller]
  for (const address of queue) {
    for (const link of linksFrom(links, address)) {
      if (link.to === seller || reachedBy.has(link.to) || !hasRoom(link)) continue
      reachedBy.set(link.to, link)
      if (!conduits.has(link.to)) queue.push(link.to)
    }
  }
  return reachedBy
}

function pathTo(address: string, reachedBy: Map<string, Link>): Link[] {
  const path: Link[] = []
  for (let link = reachedBy.get(address); link; link = reachedBy.get(link.from)) path.push(link)
  return path.reverse()
}

/**
 * Routes the seller's outflows to its payers, no link carrying more than went over it. A route once taken is never
 * undone, so this can find less than the maximum flow, which errs in the seller's favour.
 */
function circuitsOf(
  links: Links,
  seller: string,
  payers: Map<string, Payment[]>,
  conduits: ReadonlySet<string>,
): Circuit[] {
  const circuits: Circuit[] = []
  const carried = new Map<Link, bigint>()
  const roomOn = (link: Link): bigint => link.volume - (carried.get(link) ?? 0n)
  const unexplained = new Map([...payers].map(([payer, payments]) => [payer, openVolume(payments)]))
  for (let found = -1; found < circuits.length; ) {
    found = circuits.length
    const reachedBy = reach(links, seller, conduits, (link) => roomOn(link) > 0n)
    for (const payer of reachedBy.keys()) {
      const wanted = unexplained.get(payer)
      if (!wanted) continue
      const path = pathTo(payer, reachedBy)
      const volume = path.map(roomOn).reduce(least, wanted)
      if (volume === 0n) continue
      for (const link of path) carried.set(link, (carried.get(link) ?? 0n) + volume)
      unexplained.set(payer, wanted - volume)
      circuits.push({ payer, payments: payers.get(payer) ?? [], path, volume })
    }
  }
  return circuits
}

/** A stranger whom the seller once paid can pass a little of it to the seller's buyers. That must change nothing. */
function material(circuits: Circuit[], bought: Map<string, Payment[]>): Circuit[] {
  const shareIn = (some: Circuit[], payments: Iterable<Payment[]>): number =>
    shareOf(total(some.map(({ volume }) => volume)), paidVolume(payments))
  const large = [...groupBy(circuits, ({ payments }) => payments)].flatMap(([payments, own]) =>
    shareIn(own, [payments]) > DEMAND.loop.ofPaidToSellers ? own : [],
  )
  return shareIn(large, bought.values()) >= DEMAND.loop.ofAllPaid ? large : []
}

/** Excludes payments that the seller's own money came round to make, in any number of hops and in either order. */
export function excludeLoops(links: Links, purchases: Purchases, conduits: ReadonlySet<string>): void {
  const sales = new Map<string, Map<string, Payment[]>>()
  for (const [payer, bought] of purchases)
    for (const [seller, paid] of bought) sales.set(seller, (sales.get(seller) ?? new Map()).set(payer, paid))
  const circuits = [...sales].flatMap(([seller, payers]) => circuitsOf(links, seller, payers, conduits))
  for (const [payer, own] of groupBy(circuits, (circuit) => circuit.payer)) {
    // Several sellers' money may arrive by one link, which still explains no more than it carried.
    const explained = new Map<Link, bigint>()
    for (const { payments, path, volume } of material(own, purchases.get(payer) ?? new Map())) {
      const last = path.at(-1) as Link
      const used = explained.get(last) ?? 0n
      const taken = exclude(payments, least(volume, last.volume - used), causeAlong(path, 'loop'))
      explained.set(last, used + taken)
    }
  }
}
