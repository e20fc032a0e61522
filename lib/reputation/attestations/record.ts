import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { type Draft, onceKey } from '@/lib/ledger/append'
import { findEntries, findVoided } from '@/lib/ledger/read'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import type { AttestationDetail, Entry } from '@/lib/protocols/reputation/entries'
import { VALUES } from '@/lib/protocols/reputation/outcomes'
import { type Exclusion, LIMITS } from '@/lib/protocols/reputation/policy'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import type { Bureau } from '../bureau'
import { type EnrolmentRecord, loadEnrolments } from '../enrolments'
import { type Decision, type Desk, recordSubmission, type Submission } from '../submissions'
import { recordRejection } from './rejections'
import { notEnrolled, refuse, type Verdict, type Witnessed } from './verdict'

/** An attestation whose signature has been verified. */
export interface Attestation {
  verdict: Verdict
  signed: Omit<Submission, 'kind'>
  /** Whom a rejection is recorded against. Null for a wallet that is not known to have paid. */
  evaluatorHash: string | null
  /** Finds the interaction while the ledger is held, or refuses. */
  witness(desk: Desk, enrolment: EnrolmentRecord): Promise<Witnessed>
}

type Earlier = Entry<'attested' | 'excluded'>

export async function requireEnrolled(db: Queries, subject: string, now: Date): Promise<EnrolmentRecord> {
  const enrolment = (await loadEnrolments(db, [subject], now))(subject)
  refuse(notEnrolled(enrolment))
  return enrolment
}

/** The keys of an interaction's first verdict and of each amendment that it may have. */
function verdictKeys({ verdict, about }: Witnessed): string[] {
  return Array.from({ length: 1 + LIMITS.amendments }, (_, nth) =>
    onceKey('verdict', verdict.subject, about.interaction_id, about.evaluator_anchor_hash, nth),
  )
}

function requireLatest({ signedAt }: Verdict, earlier: Earlier[]): void {
  const last = earlier.at(-1)?.detail.signed_at
  if (last === undefined || Date.parse(signedAt) > Date.parse(last)) return
  throw new Refusal(409, 'superseded', `An amendment must be signed later than the verdict of ${last}.`)
}

/** An excluded amendment would leave the earlier verdict standing, so one that does not raise it always lands. */
async function exclusionOf(db: Queries, witnessed: Witnessed, earlier: Earlier[]): Promise<Exclusion | null> {
  const { capability, outcome } = witnessed.verdict
  const voided = await findVoided(db, earlier)
  const scored = earlier
    .filter((entry) => entry.action === 'attested')
    .findLast((entry) => entry.capability === capability && !voided.has(entry.seq))
  if (scored && VALUES[outcome] <= VALUES[scored.detail.outcome]) return null
  return witnessed.exclusion(scored !== undefined)
}

async function decide(desk: Desk, witnessed: Witnessed): Promise<Decision> {
  const { verdict } = witnessed
  const keys = verdictKeys(witnessed)
  const earlier = (await findEntries(desk.tx, keys)) as Earlier[]
  requireLatest(verdict, earlier)
  const once = keys[earlier.length]
  if (!once)
    throw new Refusal(409, 'too_many_amendments', `A verdict can be amended ${LIMITS.amendments} times.`)

  const { subject, capability, signedAt, note, ...said } = verdict
  const detail: AttestationDetail = {
    submission: desk.submission,
    ...witnessed.about,
    ...said,
    signed_at: new Date(signedAt).toISOString(),
    ...(note && { note_digest: textDigest(note) }),
  }
  const reason = await exclusionOf(desk.tx, witnessed, earlier)
  const draft: Draft = reason
    ? { action: 'excluded', subject, capability, detail: { ...detail, reason }, once }
    : { action: 'attested', subject, capability, detail, once }
  return { drafts: witnessed.fact ? [witnessed.fact, draft] : [draft], texts: note ? [note] : [] }
}

/** Records an attestation as scored or excluded, or records its rejection and throws that. */
export async function recordAttestation(bureau: Bureau, attestation: Attestation): Promise<Receipt> {
  const { verdict, signed, evaluatorHash } = attestation
  // It stays null for a replay, a stale signature or an agent that is not enrolled, which leave no record.
  let enrolment = null as EnrolmentRecord | null
  try {
    return await recordSubmission(bureau, { kind: 'attestation', ...signed }, async (desk) => {
      enrolment = await requireEnrolled(desk.tx, verdict.subject, desk.now)
      return decide(desk, await attestation.witness(desk, enrolment))
    })
  } catch (error) {
    if (error instanceof Refusal && enrolment && evaluatorHash)
      await recordRejection(bureau, { verdict, enrolment, evaluatorHash, reason: error.code })
    throw error
  }
}
