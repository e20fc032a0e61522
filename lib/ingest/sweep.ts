import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import { cleanText, formatCount } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import type { HttpClient } from '@/lib/net/client'
import { delistMissing } from './delist'
import { type Feed, type FeedPage, fetchPage } from './feed'
import { storeListings } from './store'

export const MAX_PAGES = 10_000
// A page is far larger than a probe's answer.
const TIMEOUTS_PER_PAGE = 3

interface Context {
  config: Config
  db: Database
  http: HttpClient
  signal: AbortSignal
}

type Sweep = Prisma.SweepGetPayload<object>

async function lastWholeSweep(db: Database, feed: string, where: { isFull?: true }): Promise<Date | null> {
  const sweep = await db.sweep.findFirst({
    where: { feed, status: 'ok', ...where },
    orderBy: { runId: 'desc' },
    include: { run: true },
  })
  return sweep?.run.asOf ?? null
}

async function findOrBegin(db: Database, run: Run, feed: Feed): Promise<Sweep> {
  const key = { runId: run.id, feed: feed.id }
  const found = await db.sweep.findUnique({ where: { runId_feed: key } })
  if (found) return found
  const history = {
    lastWhole: await lastWholeSweep(db, feed.id, {}),
    lastFull: await lastWholeSweep(db, feed.id, { isFull: true }),
  }
  const { cursor, isFull } = feed.begin(history, run.asOf)
  const begun = {
    ...key,
    source: feed.source,
    status: 'running',
    isFull,
    cursor: cursor as Prisma.InputJsonValue,
  }
  return db.sweep.upsert({ where: { runId_feed: key }, create: begun, update: {} })
}

/** Stores a page, and gives what the sweep's row should now say. */
async function storePage(
  db: Queries,
  run: Run,
  sweep: Sweep,
  page: FeedPage<unknown>,
): Promise<Prisma.SweepUpdateInput> {
  const { source, feed } = sweep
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
  if (sweep.isFull) counts.delisted += await delistMissing(db, feed, run.asOf, end.isSteady)
  return { ...counts, status: 'ok' }
}

/** Reads a feed's next page. Listings and cursor are committed together, so a killed sweep goes on where it was. */
export async function sweepPage(
  { config, db, http, signal }: Context,
  run: Run,
  feed: Feed,
): Promise<{ pages: number; isDone: boolean }> {
  const sweep = await findOrBegin(db, run, feed)
  if (sweep.status !== 'running') return { pages: sweep.pages, isDone: true }
  const where = { runId_feed: { runId: run.id, feed: feed.id } }

  const page = await feed
    .readPage((url) => fetchPage(http, url, config.timeoutMs * TIMEOUTS_PER_PAGE), sweep.cursor)
    .catch((error: unknown) => (error instanceof Halt ? error : Promise.reject(error)))
  signal.throwIfAborted()
  const { pages, status } =
    page instanceof Halt
      ? await db.sweep.update({
          where,
          data: {
            status: sweep.pages === 0 ? 'failed' : 'partial',
            problem: `${cleanText(page.message, 200)}.`,
          },
        })
      : await db.$transaction(async (tx) =>
          tx.sweep.update({ where, data: await storePage(tx, run, sweep, page) }),
        )
  return { pages, isDone: status !== 'running' }
}
