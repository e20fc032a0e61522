import type { Run } from '@/lib/core/run'
import { formatCount, plural } from '@/lib/core/text'
import { HOUR_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import type { Feed } from './feed'

export const MAX_PAGES = 10_000
/** At the usual pace, the most pages take less. */
const MAX_HOURS = 2
const PAGES_BETWEEN_COUNTS = 100

interface SweptSoFar extends Pick<Feed, 'isCounted'> {
  feed: string
  pages: number
  delisted: number
  spentMs: number
}

/** Why a sweep that has yet more pages should be given up, or null if it may go on. */
export async function whyEndless(db: Queries, run: Run, sweep: SweptSoFar): Promise<string | null> {
  const { feed, pages, delisted, spentMs, isCounted } = sweep
  if (pages >= MAX_PAGES) return `It did not end within ${formatCount(MAX_PAGES)} pages.`
  if (isCounted) return null
  if (spentMs >= MAX_HOURS * HOUR_MS) return `It did not end within ${plural(MAX_HOURS, 'hour')}.`
  if (pages % PAGES_BETWEEN_COUNTS !== 0) return null
  const seen = await db.listing.count({ where: { feed, lastSeenAt: run.asOf } })
  return seen + delisted < pages
    ? `It gave only ${plural(seen, 'listing')} in ${plural(pages, 'page')}.`
    : null
}
