import { Refusal } from '@/lib/core/errors'
import { addDays } from '@/lib/core/time'
import { onceKey } from '@/lib/ledger/append'
import type { EnrolmentForm, SubjectActForm } from '@/lib/protocols/reputation/enrolment-forms'
import type { Statement } from '@/lib/protocols/reputation/entries'
import { normalKey } from '@/lib/protocols/reputation/keys'
import { enrolmentText, withdrawalText } from '@/lib/protocols/reputation/messages'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import type { Bureau } from './bureau'
import { declaredIn, isSameDeclaration, requireConsistent } from './declarations'
import { requireTurnToDeclare } from './enrol-limits'
import { type EnrolmentRecord, loadEnrolments } from './enrolments'
import { requireOwnKey } from './named-keys'
import { requireSignature } from './signatures'
import { type Desk, recordSubmission } from './submissions'

/** An act that is known to be the subject's own. */
interface Act extends Desk {
  past: EnrolmentRecord
  signed: { submission: string; key: string; signed_at: string }
  keySource: string
}

const TEXTS = { enrolment: enrolmentText, withdrawal: withdrawalText }

/** An act that was signed earlier and held back must not undo a later one. */
function requireLatest(signedAt: string, { entries }: EnrolmentRecord): void {
  const last = entries.at(-1)?.detail.signed_at
  if (last && Date.parse(signedAt) <= Date.parse(last))
    throw new Refusal(
      409,
      'out_of_order',
      `signed_at must be later than that of the agent's last act, ${last}.`,
    )
}

async function recordAct(
  bureau: Bureau,
  kind: keyof typeof TEXTS,
  form: SubjectActForm,
  decide: (act: Act) => Promise<{ statement: Statement; texts?: string[] }>,
): Promise<Receipt> {
  const { subject, signature, signed_at: signedAt } = form
  const [key, text] = [normalKey(form.key) ?? form.key, TEXTS[kind](bureau.config.publicUrl, form)]
  await requireSignature({ key, text, signature })
  const { source: keySource } = await requireOwnKey(bureau, subject, key)
  return recordSubmission(bureau, { kind, signer: subject, key, text, signature, signedAt }, async (desk) => {
    const past = (await loadEnrolments(desk.tx, [subject], desk.now))(subject)
    requireLatest(signedAt, past)
    const signed = { submission: desk.submission, key, signed_at: new Date(signedAt).toISOString() }
    const { statement, texts } = await decide({ ...desk, past, signed, keySource })
    return { drafts: [{ ...statement, once: onceKey('act', desk.submission) }], texts }
  })
}

/** Enrols an agent, amends one that is enrolled, and takes back one that is leaving or has left. */
export async function enrol(bureau: Bureau, form: EnrolmentForm): Promise<Receipt> {
  const [{ subject }, declared] = [form, declaredIn(form)]
  return recordAct(bureau, 'enrolment', form, async ({ tx, now, past, signed, keySource }) => {
    const last = past.entries.at(-1)
    const standing = last && last.action !== 'withdrew' ? last.detail : null
    if (standing?.key === signed.key && isSameDeclaration(standing, declared))
      throw new Refusal(409, 'unchanged', `${subject} is already enrolled with this declaration and key.`)
    requireConsistent(declared, past)
    await requireTurnToDeclare(tx, subject, past, now)
    const detail = { ...signed, key_source: keySource, ...declared }
    return {
      statement: { action: standing ? 'amended' : 'enrolled', subject, capability: null, detail },
      texts: form.promises?.map(({ text }) => text),
    }
  })
}

export function withdraw(bureau: Bureau, form: SubjectActForm): Promise<Receipt> {
  const { subject } = form
  return recordAct(bureau, 'withdrawal', form, async ({ now, past: { status, withdrawal }, signed }) => {
    if (status === 'cooling_off' && withdrawal) {
      const effectiveAt = new Date(withdrawal.effectiveAt).toISOString()
      throw new Refusal(
        409,
        'already_leaving',
        `${subject} has already withdrawn, with effect from ${effectiveAt}.`,
      )
    }
    if (status !== 'enrolled') throw new Refusal(409, 'not_enrolled', `${subject} is not enrolled.`)
    const detail = { ...signed, effective_at: addDays(now, POLICY.coolingOffDays).toISOString() }
    return { statement: { action: 'withdrew', subject, capability: null, detail } }
  })
}
