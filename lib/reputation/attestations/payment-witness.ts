import { Refusal } from '@/lib/core/errors'
import { startOfDay } from '@/lib/core/time'
import { type Draft, onceKey } from '@/lib/ledger/append'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import { findEntries, findVoided } from '@/lib/ledger/read'
import type { Purchase } from '@/lib/payments/purchases'
import type { FactDetail } from '@/lib/protocols/reputation/entries'
import { isValueJudgment } from '@/lib/protocols/reputation/outcomes'
import type { Exclusion } from '@/lib/protocols/reputation/policy'
import type { Bureau } from '../bureau'
import type { EnrolmentRecord } from '../enrolments'
import type { Desk } from '../submissions'
import { isClusterAtCeiling } from './ceilings'
import { obstacleTo, obstacleToPraise } from './obstacles'
import type { Claim } from './paid'
import type { Attestation } from './record'
import type { Fact } from './reported'
import { isEnrolledKey, isPraise, lateness, refuse, type Verdict, type Witnessed } from './verdict'

function requireEligible(
  { purchase }: Claim,
  now: Date,
): Purchase & { screening: NonNullable<Purchase['screening']> } {
  refuse(purchase ? obstacleTo(purchase, now) : null)
  if (purchase?.screening) return { ...purchase, screening: purchase.screening }
  throw new Refusal(
    422,
    'unwitnessed',
    'No verified x402 payment from this wallet to this service is known in that transaction. One that was made since the last nightly run can be attested after the next.',
  )
}

/** The subject reads its own entries, and the transaction or its exact time would tell it who the buyer is. */
function newFact(bureau: Bureau, { pseudonyms, submission, now }: Desk, claim: Claim): FactDetail {
  const { at, screening } = requireEligible(claim, now)
  const day = startOfDay(at).toISOString()
  return {
    submission,
    source: 'payment',
    interaction_id: pseudonyms.of('payment', claim.payer.network, claim.transaction, claim.payer.address),
    reporter: bureau.config.publicUrl,
    caller_anchor_hash: pseudonyms.of('cluster', screening.cluster),
    started_at: day,
    ended_at: day,
    derived_outcome: null,
  }
}

/** An amendment stays with the first fact, whatever has since become of the payer or the price. */
async function requireAmendable(
  { tx, now }: Desk,
  verdict: Verdict,
  { purchase }: Claim,
  fact: Fact,
): Promise<void> {
  if (fact.subject !== verdict.subject)
    throw new Refusal(
      409,
      'payment_used',
      `This payment has been attested for ${fact.subject}, and counts once.`,
    )
  if (fact.capability !== verdict.capability)
    throw new Refusal(422, 'wrong_capability', `This payment has been attested for ${fact.capability}.`)
  if ((await findVoided(tx, [fact])).size > 0)
    throw new Refusal(422, 'unwitnessed', 'A correction has voided the record of this payment.')
  refuse(lateness(purchase?.at ?? Date.parse(fact.detail.ended_at), now))
}

function requireFitting({ capability, outcome }: Verdict, { capabilities }: EnrolmentRecord): void {
  if (isValueJudgment(outcome))
    throw new Refusal(
      422,
      'wrong_kind',
      'A payment witnesses a verdict on the work, and not VALUE_OK or VALUE_POOR.',
    )
  if (!capabilities.includes(capability))
    throw new Refusal(422, 'wrong_capability', 'This agent has never declared that capability.')
}

async function witnessByPayment(
  bureau: Bureau,
  desk: Desk,
  enrolment: EnrolmentRecord,
  verdict: Verdict,
  claim: Claim,
): Promise<Witnessed> {
  const { subject, capability } = verdict
  const { network, address } = claim.payer
  requireFitting(verdict, enrolment)
  // The key names neither subject nor cluster, so that a payment has one fact whatever it fits.
  const once = onceKey('payment', desk.pseudonyms.of('payment', network, claim.transaction, address))
  const [recorded] = (await findEntries(desk.tx, [once])) as Fact[]
  if (recorded) await requireAmendable(desk, verdict, claim, recorded)
  const detail = recorded?.detail ?? newFact(bureau, desk, claim)
  const fact: Draft = { action: 'fact', subject, capability, detail, once }
  const about = {
    interaction_id: detail.interaction_id,
    evaluator_anchor_hash: detail.caller_anchor_hash as string,
    payer_hash: desk.pseudonyms.of('payer', address),
    ended_at: detail.ended_at,
  }

  async function exclusion(isAmendment: boolean): Promise<Exclusion | null> {
    if (isEnrolledKey(enrolment, address)) return 'self_dealing'
    if (isAmendment && !isPraise(verdict.outcome)) return null
    const purchase = requireEligible(claim, desk.now)
    if (isPraise(verdict.outcome)) refuse(obstacleToPraise(purchase))
    const { runId, cluster: root } = purchase.screening
    const cluster = { runId, network, address: root, hash: desk.pseudonyms.of('cluster', root) }
    return !isAmendment && (await isClusterAtCeiling(desk.tx, verdict, about, cluster)) ? 'ceiling' : null
  }
  return { verdict, about, fact, exclusion }
}

/** Wallets cost nothing, so a rejection is recorded only against one that has paid. */
export async function paymentWitness(
  bureau: Bureau,
  verdict: Verdict,
  claim: Claim,
): Promise<Pick<Attestation, 'evaluatorHash' | 'witness'>> {
  const pseudonyms = await loadPseudonyms(bureau.db)
  return {
    evaluatorHash: claim.purchase ? pseudonyms.of('payer', claim.payer.address) : null,
    witness: (desk, enrolment) => witnessByPayment(bureau, desk, enrolment, verdict, claim),
  }
}
