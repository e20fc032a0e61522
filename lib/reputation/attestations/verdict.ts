import { Refusal } from '@/lib/core/errors'
import { DAY_MS } from '@/lib/core/time'
import type { Draft } from '@/lib/ledger/append'
import type { AttestationDetail } from '@/lib/protocols/reputation/entries'
import { normalKey } from '@/lib/protocols/reputation/keys'
import { ATTESTED_OUTCOMES, VALUES } from '@/lib/protocols/reputation/outcomes'
import { type Exclusion, POLICY } from '@/lib/protocols/reputation/policy'
import { takesEvidence } from '@/lib/scoring/reputation/enrolment'
import type { EnrolmentRecord } from '../enrolments'

/** What an evaluator says of an interaction, in whichever form it came. */
export interface Verdict
  extends Pick<AttestationDetail, 'form' | 'outcome' | 'amount' | 'currency' | 'units'> {
  subject: string
  capability: string
  signedAt: string
  note?: string
}

/** An interaction that its evaluator is shown to have taken part in. */
export interface Witnessed {
  /** As it applies to this interaction: what a review comes to depends on the kind of work. */
  verdict: Verdict
  /** What each of its attestations repeats. */
  about: Pick<AttestationDetail, 'interaction_id' | 'evaluator_anchor_hash' | 'payer_hash' | 'ended_at'>
  /** Its fact, where that is recorded together with the attestation. */
  fact?: Draft
  /** Why policy keeps the verdict out of the pool. An amendment of one that scores needs no new slot. */
  exclusion(isAmendment: boolean): Promise<Exclusion | null>
}

export const PRAISE = ATTESTED_OUTCOMES.filter((outcome) => VALUES[outcome] > 0.5)

export function isPraise(outcome: string | null): boolean {
  return PRAISE.some((praise) => praise === outcome)
}

export function notEnrolled(enrolment: EnrolmentRecord): Refusal | null {
  if (takesEvidence(enrolment)) return null
  return new Refusal(422, 'not_enrolled', 'This agent is not enrolled, so the bureau takes no verdict on it.')
}

export function lateness(endedAt: number, now: Date): Refusal | null {
  if (now.getTime() - endedAt <= POLICY.windowDays * DAY_MS) return null
  return new Refusal(
    422,
    'late',
    `An interaction can be attested for ${POLICY.windowDays} days after it ends.`,
  )
}

export function refuse(refusal: Refusal | null): void {
  if (refusal) throw refusal
}

export function isEnrolledKey({ entries }: EnrolmentRecord, key: string): boolean {
  return entries.some(({ detail }) => normalKey(detail.key) === normalKey(key))
}
