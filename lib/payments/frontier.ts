import { groupBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'
import type { Conduits } from '@/lib/protocols/transfer'
import type { Watch } from './scanner'
import { withRoom } from './slices'
import { DEEPEST_FUNDER, historyStart, notePayers } from './transfers'
import { loadSellerAddresses, type Wanted, wantSelected, wantWatches } from './watches'

/** From which depths money is followed, and to how many counterparties of each address. A seller is at depth 0. */
const FOLLOWED = {
  in: { role: 'funder', nearest: 1, deepest: DEEPEST_FUNDER, counterparties: 3 },
  out: { role: 'onward', nearest: 0, deepest: Infinity, counterparties: 20 },
} as const
/** In one run, in each direction. */
const MOST_FOLLOWED = 25_000
/** An address with more than either is no longer read. A seller may have any number of counterparties, and of inflows. */
const BUSY = { counterparties: 3 * DEMAND.hub.depositors, transfers: 20_000 }

type Watched = Pick<Watch, 'address' | 'direction' | 'role'>

/** The column that holds a watched address, and the one that holds its counterparty. */
function endsOf(direction: Watch['direction']): [own: Prisma.Sql, other: Prisma.Sql] {
  const [sender, recipient] = [Prisma.sql`sender`, Prisma.sql`recipient`]
  return direction === 'in' ? [recipient, sender] : [sender, recipient]
}

/** Stops following those of these addresses that turn out to be pools or exchanges, and gives how many they were. */
export async function markBusy(db: Queries, network: string, watches: Watched[]): Promise<number> {
  const followed = watches.filter(({ role, direction }) => role !== 'seller' || direction === 'out')
  let marked = 0
  for (const [direction, alike] of groupBy(followed, (watch) => watch.direction)) {
    const [own, other] = endsOf(direction)
    marked += await db.$executeRaw`
      UPDATE watches SET is_busy = true
      FROM (
        SELECT ${own} AS address, count(DISTINCT ${other}) AS counterparties, count(*) AS transfers FROM transfers
        WHERE network = ${network} AND ${own} = ANY (${alike.map(({ address }) => address)}::text[]) AND amount > 0
        GROUP BY 1 HAVING count(*) > ${BUSY.counterparties}) AS seen
      WHERE (network, watches.address, direction) = (${network}, seen.address, ${direction}) AND NOT is_busy
        AND (transfers > ${BUSY.transfers} OR (role <> 'seller' AND counterparties > ${BUSY.counterparties}))`
  }
  return marked
}

/** Follows a busy address again once the transfers that showed it to be one have been dropped. */
export async function reviewBusy(db: Queries, network: string): Promise<void> {
  const where = { network, isBusy: true }
  const busy = await db.watch.findMany({ where, select: { address: true, direction: true, role: true } })
  await db.watch.updateMany({ where, data: { isBusy: false } })
  await markBusy(db, network, busy as Watched[])
}

/** The largest counterparties of each of these addresses, in that order. */
function counterpartiesOf(
  db: Queries,
  network: string,
  direction: Watch['direction'],
  addresses: string[],
): Promise<{ address: string; party: string; at: Date }[]> {
  const [own, other] = endsOf(direction)
  return db.$queryRaw`
    SELECT address, party, at FROM (
      SELECT ${own} AS address, ${other} AS party, min(at) AS at,
        row_number() OVER (PARTITION BY ${own} ORDER BY sum(amount) DESC, ${other}) AS place
      FROM transfers WHERE network = ${network} AND ${own} = ANY (${addresses}::text[]) AND amount > 0
      GROUP BY 1, 2) AS parties
    WHERE place <= ${FOLLOWED[direction].counterparties} ORDER BY place, address`
}

/** Wants both directions of every seller's wallet. What a conduit sends out is everybody's money, and is not followed. */
export function wantSellers(
  db: Queries,
  network: string,
  run: Run,
  sellers: string[],
  conduits: Conduits,
): Promise<void> {
  const wanted = sellers.flatMap((address) => {
    const inflows: Wanted = { address, direction: 'in', role: 'seller', depth: 0 }
    return conduits.has(address) ? [inflows] : [inflows, { ...inflows, direction: 'out' as const }]
  })
  return wantWatches(db, network, run, wanted)
}

/** Wants the funding of everyone who has paid a seller. */
export async function wantPayers(db: Database, network: string, run: Run, conduits: Conduits): Promise<void> {
  const sellers = await loadSellerAddresses(db, network, run)
  const payers = Prisma.sql`
    SELECT address, 'in', 'payer', 1 FROM payers
    WHERE network = ${network} AND last_paid_at > ${historyStart(run.asOf)} AND address <> ALL (${[...conduits.keys()]}::text[])`
  await withRoom(db, async (tx) => {
    await notePayers(tx, network, sellers)
    await wantSelected(tx, network, run, payers)
  })
}

/**
 * Follows the stored transfers as far as they go, so that a path which is known is read in one pass and not hop by
 * hop: back from payers to their funders, or on from sellers, so that a loop of any length closes. Gives the
 * addresses that it adds, each with the time of the first transfer that led to it.
 */
export async function wantCounterparties(
  db: Queries,
  network: string,
  run: Run,
  direction: Watch['direction'],
  conduits: Conduits,
): Promise<Map<string, number>> {
  const { role, nearest, deepest } = FOLLOWED[direction]
  const held = await db.watch.findMany({
    where: { network, direction, OR: [{ wantedIn: run.id }, { isBusy: true }] },
    select: { address: true, role: true, depth: true, wantedIn: true, isBusy: true },
  })
  const busy = new Set(held.flatMap(({ address, isBusy }) => (isBusy ? [address] : [])))
  const current = held.filter(({ wantedIn }) => wantedIn === run.id)
  const depths = new Map(current.map(({ address, depth }) => [address, depth]))
  const room = MOST_FOLLOWED - current.filter((watch) => watch.role === role).length

  const wanted: (Wanted & { at: number })[] = []
  for (
    let latest: Pick<Wanted, 'address' | 'depth'>[] = current;
    latest.length > 0 && wanted.length < room;
  ) {
    const followed = latest.flatMap(({ address, depth }) =>
      depth >= nearest && depth < deepest && !busy.has(address) ? [address] : [],
    )
    const known = wanted.length
    for (const { address, party, at } of await counterpartiesOf(db, network, direction, followed)) {
      if (depths.has(party) || conduits.has(party)) continue
      const depth = (depths.get(address) ?? 0) + 1
      depths.set(party, depth)
      wanted.push({ address: party, direction, role, depth, at: at.getTime() })
    }
    latest = wanted.slice(known)
  }
  const added = wanted.slice(0, Math.max(room, 0))
  await wantWatches(db, network, run, added)
  return new Map(added.map(({ address, at }) => [address, at]))
}
