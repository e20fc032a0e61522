import { remember } from '@/lib/core/maps'
import type { Run } from '@/lib/core/run'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import { mergeSpans, type Span } from '@/lib/graph/coverage'
import type { Numbering } from '@/lib/graph/packed/numbering'
import { DEMAND } from '@/lib/graph/rules'
import type { Reading } from './inputs'
import type { Watch, WatchProgress } from './scanner'

/** A newly watched address is read this far back, so that funding and custom from before the window are seen. */
const LOOKBACK_DAYS = 2 * DEMAND.windowDays
/** A glance runs from the start of one such period to the end of the third, so that glances share their bounds. */
const GLANCE = { periodMs: 6 * HOUR_MS, periods: 3 }

export interface Wanted extends Pick<Watch, 'address' | 'direction' | 'role'> {
  depth: number
}

/** Marks the addresses that a query gives as wanted in this run. One that is wanted already keeps its nearer role. */
export async function wantSelected(
  db: Queries,
  network: string,
  run: Run,
  wanted: Prisma.Sql,
): Promise<void> {
  // What was read of a wallet before it was a seller's was not graded, and must be read again.
  await db.$executeRaw`
    INSERT INTO watches AS held (network, address, direction, role, depth, wanted_in)
    SELECT ${network}, address, direction, role, depth, ${run.id}
    FROM (${wanted}) AS wanted (address, direction, role, depth)
    ON CONFLICT (network, address, direction) DO UPDATE SET
      role = excluded.role, depth = excluded.depth, wanted_in = excluded.wanted_in,
      spans = CASE WHEN excluded.role = 'seller' AND held.role <> 'seller' THEN '[]' ELSE held.spans END,
      cursor = CASE WHEN excluded.role = 'seller' AND held.role <> 'seller' THEN NULL ELSE held.cursor END
    WHERE held.wanted_in < excluded.wanted_in`
}

export function wantWatches(db: Queries, network: string, run: Run, wanted: Wanted[]): Promise<void> {
  const listed = Prisma.sql`
    SELECT * FROM json_to_recordset(${JSON.stringify(wanted)}::json) AS (address text, direction text, role text, depth int)`
  return wantSelected(db, network, run, listed)
}

export async function loadSellerAddresses(db: Queries, network: string, run: Run): Promise<string[]> {
  const where = { network, direction: 'in', role: 'seller', wantedIn: run.id }
  return (await db.watch.findMany({ where, select: { address: true } })).map(({ address }) => address)
}

/** The watches that this run wants and has not finished, nearest to a seller first. */
export async function loadUnread(
  db: Queries,
  network: string,
  run: Run,
  whose: 'sellers' | 'others',
): Promise<Watch[]> {
  const role = whose === 'sellers' ? 'seller' : { not: 'seller' }
  const rows = await db.watch.findMany({
    where: { network, role, wantedIn: run.id, readIn: { lt: run.id }, isBusy: false },
    select: { address: true, direction: true, role: true, spans: true, cursor: true },
    orderBy: [{ depth: 'asc' }, { direction: 'asc' }, { readIn: 'asc' }, { address: 'asc' }],
  })
  const since = run.asOf.getTime() - LOOKBACK_DAYS * DAY_MS
  return rows.map((row) => ({ ...row, since }) as unknown as Watch)
}

/** The outflows of addresses that were never read, narrowed to the hours after money reached each. */
export function glancesAt(watches: Watch[], arrivals: ReadonlyMap<string, number>): Watch[] {
  const { periodMs, periods } = GLANCE
  return watches.flatMap((watch) => {
    const arrival = arrivals.get(watch.address)
    if (arrival === undefined || watch.direction !== 'out' || watch.spans.length > 0) return []
    const since = watch.since + Math.max(0, Math.ceil((arrival - watch.since) / periodMs) - 1) * periodMs
    return { ...watch, since, until: since + periods * periodMs }
  })
}

/** Adds a batch's progress to its watches, in memory and in the database. */
export async function storeProgress(
  db: Queries,
  network: string,
  run: Run,
  progress: WatchProgress[],
): Promise<void> {
  const rows = progress.map(({ watch, spans, cursor = watch.cursor, isDone }) => {
    Object.assign(watch, { spans: mergeSpans([...watch.spans, ...spans]), cursor })
    return { ...watch, isDone }
  })
  await db.$executeRaw`
    UPDATE watches SET spans = made.spans, cursor = made.cursor, read_in = CASE WHEN "isDone" THEN ${run.id} ELSE read_in END
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
      AS made (address text, direction text, spans jsonb, cursor jsonb, "isDone" boolean)
    WHERE (network, watches.address, watches.direction) = (${network}, made.address, made.direction)`
}

/** What has been read of each address, where anything has. */
export async function loadReadings(
  db: Queries,
  network: string,
  addresses: Numbering<string>,
): Promise<Reading[]> {
  const rows = await db.$queryRaw<(Omit<Reading, 'spans'> & { spans: string })[]>`
    SELECT address, direction, spans::text FROM watches WHERE network = ${network} AND spans <> '[]'
    ORDER BY address, direction`
  // Addresses are read together, so most have the very same spans.
  const parsed = new Map<string, Span[]>()
  return rows.map(({ address, direction, spans }) => ({
    address: addresses.share(address),
    direction,
    spans: remember(parsed, spans, () => JSON.parse(spans)),
  }))
}

/** Forgets the watches that no run has wanted since the given time. */
export async function dropIdleWatches(db: Queries, network: string, since: Date): Promise<void> {
  await db.$executeRaw`
    DELETE FROM watches WHERE network = ${network} AND wanted_in IN (SELECT id FROM runs WHERE as_of <= ${since})`
}
