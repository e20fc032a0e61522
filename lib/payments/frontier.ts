import { groupBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { Prisma, type Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'
import type { Conduits } from '@/lib/protocols/transfer'
import type { Watch } from './scanner'
import { historyStart, notePayers } from './transfers'
import { type Wanted, wantWatches } from './watches'

const TRACING = {
  /** A payer is at depth 1, and its funder at 2. */
  deepestFunder: 3,
  /** The counterparties followed from each address, the largest first. */
  funders: 3,
  recipients: 20,
  /** Funders and onward addresses followed in one run, of each. */
  most: 25_000,
  /** An address with more counterparties or transfers than these is no longer read. */
  busy: { counterparties: 3 * DEMAND.hub.depositors, transfers: 20_000 },
}

/** The column that holds a watched address, and the one that holds its counterparty. */
function endsOf(direction: Watch['direction']): [own: Prisma.Sql, other: Prisma.Sql] {
  const [sender, recipient] = [Prisma.sql`sender`, Prisma.sql`recipient`]
  return direction === 'in' ? [recipient, sender] : [sender, recipient]
}

/** Stops following those of these addresses that turn out to be pools or exchanges, and gives how many they were. */
export async function markBusy(
  db: Queries,
  network: string,
  watches: Pick<Watch, 'address' | 'direction'>[],
): Promise<number> {
  const { counterparties, transfers } = TRACING.busy
  let marked = 0
  for (const [direction, alike] of groupBy(watches, (watch) => watch.direction)) {
    const [own, other] = endsOf(direction)
    marked += await db.$executeRaw`
      UPDATE watches SET is_busy = true
      WHERE network = ${network} AND direction = ${direction} AND NOT is_busy AND address IN (
        SELECT ${own} FROM transfers
        WHERE network = ${network} AND ${own} = ANY (${alike.map(({ address }) => address)}::text[]) AND amount > 0
        GROUP BY 1 HAVING count(DISTINCT ${other}) > ${counterparties} OR count(*) > ${transfers})`
  }
  return marked
}

/** Follows a busy address again once the transfers that showed it to be one have been dropped. */
export async function reviewBusy(db: Queries, network: string): Promise<void> {
  const where = { network, isBusy: true }
  const busy = await db.watch.findMany({ where, select: { address: true, direction: true } })
  await db.watch.updateMany({ where, data: { isBusy: false } })
  await markBusy(db, network, busy as Pick<Watch, 'address' | 'direction'>[])
}

/** The largest counterparties of this run's watches in one direction that it does not watch yet. */
function nextHop(db: Queries, network: string, run: Run, direction: Watch['direction']): Promise<Wanted[]> {
  const [own, other] = endsOf(direction)
  const [role, followed, from] =
    direction === 'in'
      ? ['funder', TRACING.funders, Prisma.sql`role <> 'seller' AND depth < ${TRACING.deepestFunder}`]
      : ['onward', TRACING.recipients, Prisma.sql`true`]
  const isWatched = Prisma.sql`watches.network = ${network} AND direction = ${direction} AND wanted_in = ${run.id}`
  return db.$queryRaw`
    SELECT party AS address, ${direction}::text AS direction, ${role}::text AS role, min(depth) + 1 AS depth
    FROM (
      SELECT ${other} AS party, depth, row_number() OVER (PARTITION BY address ORDER BY sum(amount) DESC, ${other}) AS place
      FROM watches JOIN transfers ON transfers.network = watches.network AND ${own} = address
      WHERE ${isWatched} AND ${from} AND NOT is_busy AND amount > 0
      GROUP BY address, depth, ${other}) AS parties
    WHERE place <= ${followed} AND NOT EXISTS (SELECT FROM watches WHERE ${isWatched} AND address = party)
    GROUP BY party ORDER BY min(place), party`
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
export async function wantPayers(db: Queries, network: string, run: Run, conduits: Conduits): Promise<void> {
  const sellers = await db.watch.findMany({
    where: { network, direction: 'in', role: 'seller', wantedIn: run.id },
    select: { address: true },
  })
  await notePayers(
    db,
    network,
    sellers.map(({ address }) => address),
  )
  const payers = await db.payer.findMany({ where: { network, lastPaidAt: { gt: historyStart(run.asOf) } } })
  const wanted = payers.map(({ address }): Wanted => ({ address, direction: 'in', role: 'payer', depth: 1 }))
  await wantWatches(
    db,
    network,
    run,
    wanted.filter(({ address }) => !conduits.has(address)),
  )
}

/**
 * Follows the stored transfers as far as they go: back from payers to their funders, and on from sellers however
 * many hops that takes, so that a loop of any length closes. A known path is thus read in one pass, not hop by hop.
 */
export async function wantCounterparties(
  db: Queries,
  network: string,
  run: Run,
  conduits: Conduits,
): Promise<void> {
  for (const direction of ['in', 'out'] as const) {
    const where = { network, direction, wantedIn: run.id, role: { in: ['funder', 'onward'] } }
    for (let room = TRACING.most - (await db.watch.count({ where })); room > 0; ) {
      const wanted = (await nextHop(db, network, run, direction)).filter(
        ({ address }) => !conduits.has(address),
      )
      if (wanted.length === 0) break
      await wantWatches(db, network, run, wanted.slice(0, room))
      room -= wanted.length
    }
  }
}
