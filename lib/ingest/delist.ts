import { addDays } from '@/lib/core/time'
import type { Prisma, Queries } from '@/lib/db/client'
import type { Feed, WholeSweep } from './feed'

/** A submitted URL that never answers is let go, so that the form cannot fill the index with junk. */
export const SUBMISSION_GRACE_DAYS = 14

/** What is made of an item with neither a name nor an address. */
const JUNK = { name: '', title: '', skipReason: { not: null } }

/** Whether a sweep found junk and nothing else, where services had been listed. */
export async function foundOnlyJunk(db: Queries, feed: string, at: Date): Promise<boolean> {
  const has = async (where: Prisma.ListingWhereInput): Promise<boolean> =>
    (await db.listing.findFirst({ where: { feed, delistedAt: null, ...where }, select: { id: true } })) !==
    null
  return (
    !(await has({ lastSeenAt: at, NOT: JUNK })) &&
    (await has({ lastSeenAt: at })) &&
    (await has({ NOT: JUNK }))
  )
}

/**
 * After a whole, full sweep: delists what it did not see. When the list moved under us, or lost most of its
 * items overnight, a listing must be missed twice in a row.
 */
export async function delistMissing(
  db: Queries,
  feed: string,
  at: Date,
  { isSteady, total = 0 }: WholeSweep,
): Promise<number> {
  const listed = { feed, delistedAt: null }
  const missing = { ...listed, lastSeenAt: { lt: at } }
  const missed = await db.listing.updateMany({ where: missing, data: { missedSweeps: { increment: 1 } } })
  const seen = (await db.listing.count({ where: listed })) - missed.count
  const junk = await db.listing.count({ where: { ...listed, ...JUNK, lastSeenAt: at } })
  // A list that is reordered as we read keeps its total, but shows one item twice for each that it hides.
  const isTrusted = isSteady && seen >= total && seen - junk >= missed.count
  const where = { ...missing, missedSweeps: { gte: isTrusted ? 1 : 2 } }
  return (await db.listing.updateMany({ where, data: { delistedAt: at } })).count
}

/** Delists what no longer has a reason to be in the index. Evidence is kept, and a listing can come back. */
export async function delistOrphans(db: Queries, feeds: Feed[], at: Date): Promise<void> {
  // A feed that the operator removed. A source that is merely switched off keeps its listings.
  await db.listing.updateMany({
    where: {
      delistedAt: null,
      source: { in: feeds.map(({ source }) => source) },
      feed: { notIn: feeds.map(({ id }) => id) },
    },
    data: { delistedAt: at },
  })
  await db.$executeRaw`
    UPDATE listings SET delisted_at = ${at}
    WHERE source = 'submissions' AND delisted_at IS NULL AND last_seen_at < ${addDays(at, -SUBMISSION_GRACE_DAYS)}
      AND (
        SELECT count(*) >= ${SUBMISSION_GRACE_DAYS} AND NOT bool_or(verdict IN ('confirmed', 'gated'))
        FROM listed_endpoints JOIN probes USING (endpoint_id)
        WHERE listing_id = listings.id AND reason NOT IN ('our_network', 'our_error', 'host_budget'))`
  // A host's own files add to its entry, but cannot keep it in the index.
  await db.$executeRaw`
    UPDATE listings SET delisted_at = ${at}
    FROM listed_endpoints link JOIN endpoints ON endpoints.id = link.endpoint_id
    WHERE link.listing_id = listings.id AND listings.source = 'well-known' AND listings.delisted_at IS NULL
      AND NOT EXISTS (
        SELECT FROM endpoints sibling
        JOIN listed_endpoints ON listed_endpoints.endpoint_id = sibling.id
        JOIN listings other ON other.id = listed_endpoints.listing_id
        WHERE sibling.host = endpoints.host AND other.source <> 'well-known' AND other.delisted_at IS NULL)`
}
