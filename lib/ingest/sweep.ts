import type { Run } from '@/lib/core/run'
import { cleanText, formatCount } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import { delistMissing } from './delist'
import {
  type Feed,
  type FeedContext,
  type FeedHistory,
  type FeedPage,
  type FetchJson,
  fetchPage,
} from './feed'
import { storeListings } from './store'

export const MAX_PAGES = 10_000
// A page is far larger than a probe's answer.
const TIMEOUTS_PER_PAGE = 3

type Sweep = Prisma.SweepGetPayload<object>

async function lastWholeSweep(db: Database, feed: string, where: { isFull?: true }): Promise<Date | null> {
  const sweep = await db.sweep.findFirst({
    where: { feed, status: 'ok', ...where },
    orderBy: { runId: 'desc' },
    include: { run: true },
  })
  return sweep?.run.asOf ?? null
}

async function historyOf(db: Database, feed: string): Promise<FeedHistory> {
  // A feed that was removed and put back has lost its listings, and its changes alone would not restore them.
  if (!(await db.listing.findFirst({ where: { feed, delistedAt: null }, select: { id: true } })))
    return { lastWhole: null, lastFull: null }
  return {
    lastWhole: await lastWholeSweep(db, feed, {}),
    lastFull: await lastWholeSweep(db, feed, { isFull: true }),
  }
}

async function findOrBegin(db: Database, run: Run, feed: Feed): Promise<Sweep> {
  const key = { runId: run.id, feed: feed.id }
  const found = await db.sweep.findUnique({ where: { runId_feed: key } })
  if (found) return found
  const { cursor, isFull } = feed.begin(await historyOf(db, feed.id), run.asOf)
  const begun = {
    ...key,
    source: feed.source,
    status: feed.missingKey ? 'needs_key' : 'running',
    problem: feed.missingKey && `It needs a key, and ${feed.missingKey} is not set.`,
    isFull,
    cursor: cursor as Prisma.InputJsonValue,
  }
  await db.sweep.createMany({ data: begun, skipDuplicates: true })
  return db.sweep.findUniqueOrThrow({ where: { runId_feed: key } })
}

/** Stores a page, and gives what the sweep's row should now say. */
async function storePage(
  db: Queries,
  run: Run,
  sweep: Sweep,
  page: FeedPage<unknown>,
): Promise<Prisma.SweepUpdateInput> {
  const { source, feed } = sweep
  await page.store?.(db)
  await storeListings(db, { source, feed, at: run.asOf }, page.listings)
  const deleted = await db.listing.updateMany({
    where: { feed, key: { in: page.deleted }, delistedAt: null },
    data: { delistedAt: run.asOf },
  })
  const counts = { pages: sweep.pages + 1, delisted: sweep.delisted + deleted.count }
  if ('cursor' in page.next) {
    if (counts.pages < MAX_PAGES) return { ...counts, cursor: page.next.cursor as Prisma.InputJsonValue }
    return { ...counts, status: 'partial', problem: `It did not end within ${formatCount(MAX_PAGES)} pages.` }
  }
  const { end } = page.next
  if (!end.isWhole) return { ...counts, status: 'partial', problem: end.problem }
  if (sweep.isFull) counts.delisted += await delistMissing(db, feed, run.asOf, end)
  return { ...counts, status: 'ok' }
}

function failureOf({ pages }: Sweep, halt: Halt): Prisma.SweepUpdateInput {
  return { status: pages === 0 ? 'failed' : 'partial', problem: `${cleanText(halt.message, 200)}.` }
}

/** Reads a feed's next page. Listings and cursor are committed together, so a killed sweep goes on where it was. */
export async function sweepPage(
  context: FeedContext,
  run: Run,
  feed: Feed,
): Promise<{ pages: number; isDone: boolean }> {
  const { config, db, http, signal } = context
  const sweep = await findOrBegin(db, run, feed)
  if (sweep.status !== 'running') return { pages: sweep.pages, isDone: true }
  const where = { runId_feed: { runId: run.id, feed: feed.id } }

  const timeoutMs = config.timeoutMs * TIMEOUTS_PER_PAGE
  const fetchJson: FetchJson = (url, request) => fetchPage(http, { ...request, url, timeoutMs }, signal)
  const page = await feed
    .readPage(fetchJson, sweep.cursor, { ...context, run })
    .catch((error: unknown) => (error instanceof Halt ? error : Promise.reject(error)))
  signal.throwIfAborted()
  const { pages, status } = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM sweeps WHERE run_id = ${run.id} AND feed = ${feed.id} FOR UPDATE`
    // A retried step can overlap its first try. Stored twice, a last page would count each absence twice.
    const latest = await tx.sweep.findUniqueOrThrow({ where })
    if (latest.pages !== sweep.pages || latest.status !== 'running') return latest
    const data = page instanceof Halt ? failureOf(sweep, page) : await storePage(tx, run, sweep, page)
    return tx.sweep.update({ where, data })
  })
  return { pages, isDone: status !== 'running' }
}
