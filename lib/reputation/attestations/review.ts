import { Refusal } from '@/lib/core/errors'
import { addDays, MINUTE_MS } from '@/lib/core/time'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import { IS_NOT_VOIDED } from '@/lib/ledger/read'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import {
  agentKey,
  type Review,
  type ReviewForm,
  reviewOutcome,
  reviewText,
} from '@/lib/protocols/reputation/sow-reviews'
import type { Bureau } from '../bureau'
import type { EnrolmentRecord } from '../enrolments'
import { requireBoundKey } from '../identity'
import { requireSignature } from '../signatures'
import type { Desk } from '../submissions'
import { recordAttestation, requireEnrolled } from './record'
import { type Fact, isTimeAndMaterials, loadFacts, witnessByFacts } from './reported'
import { isEnrolledKey, type Verdict } from './verdict'

const GRACE_MS = POLICY.signatureMinutes * MINUTE_MS

/** The subject is not among the signed bytes, so the seller must be shown to be it. */
function requireSeller({ subject, review }: ReviewForm, enrolment: EnrolmentRecord): void {
  const key = agentKey(review.seller)
  if (review.seller === subject || (key && isEnrolledKey(enrolment, key))) return
  throw new Refusal(
    422,
    'wrong_seller',
    "review.seller must be the subject's id, or a key that it enrolled with.",
  )
}

/** A review is signed when it is written, and may be sent at any time in the window. */
function requireTimely({ at }: Review, now: Date): void {
  if (Date.parse(at) > now.getTime() + GRACE_MS)
    throw new Refusal(
      422,
      'stale_signature',
      `review.at is after the bureau's time, which is ${now.toISOString()}.`,
    )
  if (Date.parse(at) < addDays(now, -POLICY.windowDays).getTime())
    throw new Refusal(422, 'late', `A review can be sent for ${POLICY.windowDays} days after it is written.`)
}

/** Without a task, a review is of the latest engagement for its offering that had been reported whole by then. */
async function wholeEngagement(
  { tx }: Desk,
  { subject, review }: ReviewForm,
  callerHash: string,
): Promise<string | undefined> {
  const [row] = await tx.$queryRaw<{ id: string }[]>`
    SELECT detail ->> 'interaction_id' AS id FROM ledger AS entry
    WHERE subject = ${subject} AND party = ${callerHash} AND detail ->> 'source' = 'engagement'
      AND ended_at <= ${new Date(Date.parse(review.at) + GRACE_MS)} AND capability = ${review.offering}
      AND detail ->> 'interaction_id' = detail -> 'engagement' ->> 'id' AND ${IS_NOT_VOIDED}
    ORDER BY ended_at DESC, seq DESC LIMIT 1`
  return row?.id
}

async function engagementFacts(desk: Desk, form: ReviewForm, callerHash: string): Promise<Fact[]> {
  const id = form.review.task_id ?? (await wholeEngagement(desk, form, callerHash))
  const facts = id ? await loadFacts(desk.tx, { subject: form.subject, id, callerHash }) : []
  const writtenBy = Date.parse(form.review.at) + GRACE_MS
  if (facts.some(({ detail }) => detail.engagement && Date.parse(detail.started_at) <= writtenBy))
    return facts
  throw new Refusal(
    422,
    'unwitnessed',
    'No listed reporter has recorded an engagement of yours that this review could be of.',
  )
}

/** Takes an Agent SoW review as an attestation. */
export async function attestByReview(bureau: Bureau, form: ReviewForm): Promise<Receipt> {
  const { subject, evaluator, review } = form
  // The form has checked that it is a key.
  const key = agentKey(review.client) as string
  const signature = { key, text: reviewText(review), signature: review.sig }
  await requireSignature(signature)
  requireSeller(form, await requireEnrolled(bureau.db, subject, bureau.now()))
  await requireBoundKey(bureau, evaluator, key)
  const callerHash = (await loadPseudonyms(bureau.db)).anchor(evaluator)

  const verdictOn = (facts: Fact[]): Verdict => ({
    subject,
    capability: review.offering,
    form: 'agent-sow-review-v1',
    outcome: reviewOutcome(review, isTimeAndMaterials(facts)),
    signedAt: review.at,
    note: review.reason,
    ...(isTimeAndMaterials(facts) && { amount: null, currency: null, units: null }),
  })
  return recordAttestation(bureau, {
    verdict: verdictOn([]),
    signed: { ...signature, signer: evaluator, signedAt: bureau.now().toISOString() },
    evaluatorHash: callerHash,
    async witness(desk, enrolment) {
      requireTimely(review, desk.now)
      const facts = await engagementFacts(desk, form, callerHash)
      return witnessByFacts(desk, enrolment, verdictOn(facts), { id: evaluator, key }, facts)
    },
  })
}
