import type { Slice } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { select } from '@/lib/db/prepared'
import { loadNotices, type Notice } from '@/lib/disputes/notices'
import { spellTarget } from '@/lib/policy/targets'
import { type Reply, repliesTo } from '@/lib/replies/read'
import type { BuyerPayment } from './purchase'

export interface ReviewVersion {
  version: number
  /** When it was signed. */
  at: string
  stars: number
  /** Null once it is hidden. */
  text: string | null
  payment: BuyerPayment
  message: string
  signature: string
}

/** A review as its latest version has it. */
export interface Review extends ReviewVersion {
  id: number
  service: string
  target: string
  /** Its author has since claimed the service. */
  isByOwner: boolean
  notice: Notice | null
  /** Newest first. */
  earlier: ReviewVersion[]
  replies: Reply[]
}

export interface ReviewTally {
  total: number
  /** Those of independent payers to a credited wallet, which are all that the mean rests on. */
  counted: number
  meanStars: number | null
}

function reviewsOf(services: string[], asOf?: Date): Prisma.Sql {
  const signedInTime = asOf ? Prisma.sql`AND at <= ${asOf}` : Prisma.empty
  return Prisma.sql`(
    SELECT id, service_id, payer, stars, at, (payment -> 'isIndependent')::boolean AS is_independent,
      (payment -> 'isCredited')::boolean AS is_credited, EXISTS (
      SELECT FROM proofs WHERE account_id = reviews.account_id AND subject = service_id AND verified_at IS NOT NULL
    ) AS is_by_owner
    FROM reviews, LATERAL (
      SELECT * FROM review_versions WHERE review_id = reviews.id ${signedInTime} ORDER BY version DESC LIMIT 1) AS latest
    WHERE service_id = ANY (${services}::text[])) AS reviews`
}

const IS_COUNTED = Prisma.sql`is_independent AND is_credited AND NOT is_by_owner`

/** A subquery: the reviews that a mean rests on, as they stood at a time. */
export function countedReviews(services: string[], asOf: Date): Prisma.Sql {
  return Prisma.sql`(SELECT * FROM ${reviewsOf(services, asOf)} WHERE ${IS_COUNTED}) AS counted`
}

export async function tallyReviews(db: Queries, service: string): Promise<ReviewTally> {
  const [tally] = await lookUp<ReviewTally>(db)`
    SELECT count(*)::int AS total, (count(*) FILTER (WHERE ${IS_COUNTED}))::int AS counted,
      round(avg(stars) FILTER (WHERE ${IS_COUNTED}), 2)::float8 AS "meanStars"
    FROM ${reviewsOf([service])}`
  return tally as ReviewTally
}

/** Every reading of a review's words passes through here, so that no hidden text gets out. */
async function selectReviews(db: Queries, service: string, which: Prisma.Sql): Promise<Review[]> {
  const rows = await select<{ id: number; isByOwner: boolean }>(db)`
    SELECT id, is_by_owner AS "isByOwner" FROM ${reviewsOf([service])} ${which}`
  if (rows.length === 0) return []
  const ids = rows.map(({ id }) => id)
  const targetOf = (reviewId: number): string => spellTarget({ kind: 'review', reviewId })
  const [versions, notices, replies] = await Promise.all([
    db.reviewVersion.findMany({ where: { reviewId: { in: ids } }, orderBy: { version: 'desc' } }),
    loadNotices(
      db,
      ids.map((id) => `review:${id}` as const),
    ),
    repliesTo(db, [service], ids.map(targetOf)),
  ])
  return rows.map(({ id, isByOwner }) => {
    const [target, notice] = [targetOf(id), notices.get(`review:${id}`) ?? null]
    const [latest, ...earlier] = versions
      .filter(({ reviewId }) => reviewId === id)
      .map(({ version, at, stars, text, payment, message, signature }) => ({
        ...{ version, stars, message, signature },
        at: at.toISOString(),
        text: notice ? null : text,
        payment: payment as unknown as BuyerPayment,
      }))
    return {
      ...(latest as ReviewVersion),
      ...{ id, service, target, isByOwner, notice, earlier },
      replies: replies.filter((reply) => reply.target === target),
    }
  })
}

/** Those that count come first, so that a swarm cannot bury them, and of each the newest. */
export function listReviews(db: Queries, service: string, { offset, limit }: Slice): Promise<Review[]> {
  const page = Prisma.sql`ORDER BY ${IS_COUNTED} DESC, at DESC, id DESC OFFSET ${offset} LIMIT ${limit}`
  return selectReviews(db, service, page)
}

export async function findReview(db: Queries, service: string, id: number): Promise<Review | null> {
  return (await selectReviews(db, service, Prisma.sql`WHERE id = ${id}`))[0] ?? null
}
