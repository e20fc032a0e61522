import { log } from '@/lib/core/log'
import type { Run } from '@/lib/core/run'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import { isDatabaseAway } from '@/lib/db/outage'
import { delistMissing, foundOnlyJunk } from './delist'
import { whyEndless } from './endless'
import {
  type Feed,
  type FeedContext,
  type FeedHistory,
  type FeedPage,
  type FetchJson,
  fetchPage,
} from './feed'
import { storedKey, storeListings } from './store'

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
  { isCounted }: Feed,
  sweep: Sweep,
  page: FeedPage<unknown>,
): Promise<Prisma.SweepUpdateInput> {
  const { source, feed } = sweep
  await page.store?.(db)
  await storeListings(db, { source, feed, at: run.asOf }, page.listings)
  const deleted = await db.listing.updateMany({
    where: { feed, key: { in: page.deleted.map(storedKey) }, delistedAt: null },
    data: { delistedAt: run.asOf },
  })
  const counts = { pages: sweep.pages + 1, delisted: sweep.delisted + deleted.count }
  if ('cursor' in page.next) {
    const problem = await whyEndless(db, run, { ...sweep, ...counts, isCounted })
    return {
      ...counts,
      ...(problem ? { status: 'partial', problem } : { cursor: page.next.cursor as Prisma.InputJsonValue }),
    }
  }
  const { end } = page.next
  if (!end.isWhole) return { ...counts, status: 'partial', problem: end.problem }
  if (!isCounted && (await foundOnlyJunk(db, feed, run.asOf)))
    return { ...counts, status: 'partial', problem: 'None of its items names a service any more.' }
  if (sweep.isFull) counts.delisted += await delistMissing(db, feed, run.asOf, end)
  return { ...counts, status: 'ok' }
}

function failureOf({ pages }: Sweep, halt: Halt): Prisma.SweepUpdateInput {
  return { status: pages === 0 ? 'failed' : 'partial', problem: `${cleanText(halt.message, 200)}.` }
}

/** Commits a page, or the failure to get one, with the cursor. */
function commit(
  db: Database,
  run: Run,
  feed: Feed,
  sweep: Sweep,
  page: FeedPage<unknown> | Halt,
): Promise<Sweep> {
  const where = { runId_feed: { runId: run.id, feed: feed.id } }
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM sweeps WHERE run_id = ${run.id} AND feed = ${feed.id} FOR UPDATE`
    // A retried step can overlap its first try. Stored twice, a last page would count each absence twice.
    const latest = await tx.sweep.findUniqueOrThrow({ where })
    if (latest.pages !== sweep.pages || latest.status !== 'running') return latest
    const data = page instanceof Halt ? failureOf(sweep, page) : await storePage(tx, run, feed, sweep, page)
    return tx.sweep.update({ where, data: { ...data, spentMs: sweep.spentMs } })
  })
}

/** A page that breaks our reader would break it on every try, and so keep all ratings from being published. */
function asSourceFailure({ signal }: FeedContext, feed: Feed, error: unknown): Halt {
  signal.throwIfAborted()
  if (error instanceof Halt) return error
  if (isDatabaseAway(error)) throw error
  log.error(`A page of ${feed.id} could not be taken in`, {
    event: 'source.crashed',
    source: feed.source,
    error,
  })
  return new Halt('not_protocol', 'we could not take in one of its pages')
}

/** Reads a feed's next page. Listings and cursor are committed together, so a killed sweep goes on where it was. */
export async function sweepPage(
  context: FeedContext,
  run: Run,
  feed: Feed,
): Promise<{ pages: number; isDone: boolean }> {
  const { config, db, http, signal } = context
  const before = await findOrBegin(db, run, feed)
  if (before.status !== 'running') return { pages: before.pages, isDone: true }

  const [timeoutMs, startedAt] = [config.timeoutMs * TIMEOUTS_PER_PAGE, performance.now()]
  const fetchJson: FetchJson = (url, request) => fetchPage(http, { ...request, url, timeoutMs }, signal)
  const page = await feed
    .readPage(fetchJson, before.cursor, { ...context, run })
    .catch((error: unknown) => asSourceFailure(context, feed, error))
  signal.throwIfAborted()
  const sweep = { ...before, spentMs: before.spentMs + Math.round(performance.now() - startedAt) }
  const { pages, status } = await commit(db, run, feed, sweep, page).catch((error: unknown) =>
    commit(db, run, feed, sweep, asSourceFailure(context, feed, error)),
  )
  return { pages, isDone: status !== 'running' }
}
