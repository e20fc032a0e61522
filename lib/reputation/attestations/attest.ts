import { Refusal } from '@/lib/core/errors'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import type { Payer } from '@/lib/payments/purchases'
import type { AttestationForm } from '@/lib/protocols/reputation/attestation-forms'
import { attestationText } from '@/lib/protocols/reputation/messages'
import { isValueJudgment } from '@/lib/protocols/reputation/outcomes'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import type { Bureau } from '../bureau'
import { requireBoundKey } from '../identity'
import { requireSignature } from '../signatures'
import { findClaim } from './paid'
import { payerOf, requirePayerSignature, transactionIn } from './payers'
import { paymentWitness } from './payment-witness'
import { type Attestation, recordAttestation, requireEnrolled } from './record'
import { loadFacts, witnessByFacts } from './reported'
import type { Verdict } from './verdict'

function verdictOf(form: AttestationForm): Verdict {
  const { subject, capability, outcome, amount = null, currency = null, units = null } = form
  const note = form.note?.trim() ? form.note : undefined
  const verdict = { subject, capability, outcome, note, signedAt: form.signed_at }
  if (outcome === 'VALUE_POOR' && !note)
    throw new Refusal(422, 'note_required', 'VALUE_POOR needs a note that gives the reason.')
  if (isValueJudgment(outcome)) return { ...verdict, form: 'fdbk-value-v1', amount, currency, units }
  if ((amount ?? currency ?? units) === null) return { ...verdict, form: 'fdbk-attest-v1' }
  throw new Refusal(
    422,
    'unsigned_amount',
    'Only the signed text of VALUE_OK and VALUE_POOR covers amount, currency and units.',
  )
}

function signedBy(signer: string, form: AttestationForm): Attestation['signed'] {
  return {
    signer,
    key: form.key,
    text: attestationText(form),
    signature: form.signature,
    signedAt: form.signed_at,
  }
}

async function fromCaller(bureau: Bureau, form: AttestationForm, id: string): Promise<Attestation> {
  const [verdict, signed] = [verdictOf(form), signedBy(id, form)]
  const { subject, key } = form
  await requireSignature(signed)
  await requireEnrolled(bureau.db, subject, bureau.now())
  await requireBoundKey(bureau, id, key)
  const callerHash = (await loadPseudonyms(bureau.db)).anchor(id)
  return {
    verdict,
    signed,
    evaluatorHash: callerHash,
    async witness(desk, enrolment) {
      const facts = await loadFacts(desk.tx, { subject, id: form.interaction_id, callerHash })
      return witnessByFacts(desk, enrolment, verdict, { id, key }, facts)
    },
  }
}

async function fromPayer(bureau: Bureau, form: AttestationForm): Promise<Attestation> {
  // The form has checked that it is a key.
  const payer = payerOf(form.key) as Payer
  const [verdict, signed] = [verdictOf(form), signedBy(payer.address, form)]
  const claim = await findClaim(bureau, form.subject, payer, transactionIn(form.interaction_id, payer))
  await requirePayerSignature(bureau, payer, signed, claim.purchase !== undefined)
  return { verdict, signed, ...(await paymentWitness(bureau, verdict, claim)) }
}

/** Takes a verdict from the caller of a reported interaction, or from the wallet that made a payment. */
export async function attest(bureau: Bureau, form: AttestationForm): Promise<Receipt> {
  const attestation = form.evaluator ? fromCaller(bureau, form, form.evaluator) : fromPayer(bureau, form)
  return recordAttestation(bureau, await attestation)
}
