import type { Account } from '@/lib/accounts/sessions'
import { findCited, isPublic } from '@/lib/audits/rulings/cited'
import { seesWhole } from '@/lib/audits/views/preview'
import { Refusal } from '@/lib/core/errors'
import { auditPath, casePath, servicePath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { requireExhibit, unpublished } from '@/lib/disputes/exhibits'
import type { Target, TargetOf } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { TIER_LABELS, type Tier } from '@/lib/scoring/rules'

interface Answerable {
  /** It is stored with a reply, so it must hold nobody's words: those can be hidden. */
  title: string
  /** The page of this site that shows it. */
  href: string
  /** Until then a reply to it is not public, since it is not. */
  privateUntil?: Date
}

function missing(subject: string, thing: string): Refusal {
  return new Refusal(404, 'not_found', `${subject} has no ${thing}.`)
}

async function requireRating(db: Queries, subject: string): Promise<Answerable> {
  const [rating] = await db.$queryRaw<{ tier: Tier; score: number | null; asOf: Date }[]>`
    SELECT tier, score, as_of AS "asOf" FROM service_ratings JOIN runs ON runs.id = run_id
    WHERE service_id = ${subject} AND run_id = (SELECT max(id) FROM runs WHERE published_at IS NOT NULL)`
  if (!rating) throw missing(subject, 'published rating')
  const score = rating.score === null ? 'no trust score' : `trust score ${rating.score.toFixed(1)}`
  const title = `The rating of ${formatDay(rating.asOf)} (${TIER_LABELS[rating.tier]}, ${score})`
  return { title, href: servicePath(subject) }
}

async function requireReview(db: Queries, subject: string, id: number): Promise<Answerable> {
  const review = await db.reviewVersion.findFirst({
    where: { review: { id, serviceId: subject } },
    orderBy: { version: 'desc' },
  })
  if (!review) throw missing(subject, `review ${id}`)
  const title = `The review of ${formatDay(review.at)} (${plural(review.stars, 'star')}, version ${review.version})`
  return { title, href: `${servicePath(subject)}#review-${id}` }
}

async function requireCase(db: Queries, subject: string, id: number): Promise<Answerable> {
  const found = await db.case.findFirst({ where: { id, subject }, select: { kind: true, state: true } })
  if (!found) throw missing(subject, `case ${id}`)
  return { title: `Case ${id} (a ${found.kind}, ${found.state})`, href: casePath(id) }
}

async function requireAudit({ db, now }: Bureau, subject: string, id: number): Promise<Answerable> {
  const audit = await db.audit.findFirst({
    where: { id, dossier: { subject } },
    select: { issuedAt: true, publishAt: true },
  })
  if (!audit) throw missing(subject, `audit ${id}`)
  const privateUntil = audit.publishAt > now() ? audit.publishAt : undefined
  return { title: `Audit ${id}, of ${formatDay(audit.issuedAt)}`, href: auditPath(id), privateUntil }
}

/** One that the viewer may not see yet is refused like one that does not exist. */
async function requireFinding(
  { db, now }: Bureau,
  subject: string,
  target: TargetOf<'finding'>,
  viewer: Account | null,
): Promise<Answerable> {
  const cited = await findCited(db, target)
  if (cited?.subject !== subject) throw unpublished(subject, target)
  const answerable = { title: cited.title, href: auditPath(target.auditId, target.findingId) }
  if (isPublic(cited, now())) return answerable
  if (await seesWhole(db, cited, viewer, now())) return { ...answerable, privateUntil: cited.publishAt }
  throw unpublished(subject, target)
}

/** What a target is now, if it is this subject's, can be replied to and may be shown to the viewer. */
export async function requireAnswerable(
  bureau: Bureau,
  subject: string,
  target: Target,
  viewer: Account | null,
): Promise<Answerable> {
  switch (target.kind) {
    case 'rating':
      return requireRating(bureau.db, subject)
    case 'review':
      return requireReview(bureau.db, subject, target.reviewId)
    case 'case':
      return requireCase(bureau.db, subject, target.caseId)
    case 'audit':
      return requireAudit(bureau, subject, target.auditId)
    case 'finding':
      return requireFinding(bureau, subject, target, viewer)
    case 'payment':
      throw new Refusal(
        422,
        'invalid_input',
        'To answer a complaint, give its case as the target, such as case:12.',
      )
    default:
      return requireExhibit(bureau, subject, target)
  }
}
