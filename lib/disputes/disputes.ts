import type { Account } from '@/lib/accounts/sessions'
import { gives, proofsOf, requirePower } from '@/lib/accounts/standing'
import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { spellTarget, type Target } from '@/lib/policy/targets'
import { loadSpellings } from '@/lib/replies/versions'
import type { Bureau } from '@/lib/reputation/bureau'
import { disputable, kindsIn, latestRun, requireDisputable, requireMatter } from './exhibits'
import type { DisputableKind, Inquiry, Matter, Question, Wish } from './kinds/kind'
import { openCase } from './open'
import { type Plea, requireNoPrecedent } from './precedents'
import { type CaseSummary, casesOn } from './read'

export interface Dispute extends Plea, Pick<Matter, 'reliefFor' | 'disclosure'> {
  question?: Question
}

interface Hearing extends Inquiry {
  accountId: string
}

/** A page of the things of one kind that can be disputed. */
export interface Choices {
  kind: DisputableKind
  heading: string
  whenNone: string
  choices: { target: string; title: string; note?: string; latest?: CaseSummary }[]
  hasMore: boolean
}

/** Refuses anyone who may not dispute what is published of the subject. */
export async function inquire({ db, now }: Bureau, account: Account, subject: string): Promise<Hearing> {
  await requirePower(db, account.id, subject, 'dispute')
  const proofs = (await proofsOf(db, account.id, subject)).filter((proof) => gives(proof, 'dispute'))
  return { db, run: await latestRun(db), now: now(), subject, proofs, accountId: account.id }
}

export async function listChoices(inquiry: Inquiry, kind: DisputableKind, slice: Slice): Promise<Choices> {
  const { heading, whenNone, list } = disputable(kind)
  const found = kindsIn(inquiry).includes(kind)
    ? await list(inquiry, { ...slice, limit: slice.limit + 1 })
    : []
  const shown = found.slice(0, slice.limit)
  const [{ db, subject, now }, targets] = [inquiry, shown.map(({ target }) => target)]
  const spellingsOf = await loadSpellings(db, [subject], targets, now)
  const cases = await casesOn(
    db,
    [subject],
    targets.flatMap((target) => spellingsOf(target).cases),
    now,
  )
  const choices = shown.map((one) => ({
    ...one,
    target: spellTarget(one.target),
    latest: cases.find(({ target }) => spellingsOf(one.target).cases.includes(target)),
  }))
  return { kind, heading, whenNone, choices, hasMore: found.length > shown.length }
}

/** The dispute that could be opened, or a refusal that says why none can. */
export async function draftDispute(inquiry: Hearing, asked: Target): Promise<Dispute> {
  const target = requireDisputable(asked)
  const { exhibit, objection, reserved, disclosure, reliefFor } = await requireMatter(inquiry, target)
  const proof = inquiry.proofs.find((one) => !reserved || reserved.to(one))
  if (!proof) throw new Refusal(403, 'needs_control', reserved?.why ?? 'To dispute it, claim the service.')
  const plea = {
    subject: inquiry.subject,
    target: spellTarget(target),
    exhibit,
    party: { role: proof.role, proof },
  }
  await requireNoPrecedent(inquiry.db, plea, inquiry.accountId, inquiry.now)
  if (objection) throw objection
  return { ...plea, reliefFor, disclosure, question: disputable(target.kind).question }
}

export async function openDispute(
  bureau: Bureau,
  account: Account,
  { subject, target, statement, ...wish }: Wish & { subject: string; target: Target; statement: string },
): Promise<number> {
  const dispute = await draftDispute(await inquire(bureau, account, subject), target)
  if (dispute.disclosure && !wish.disclose)
    throw new Refusal(422, 'not_public_yet', `${dispute.disclosure} To go ahead, send disclose: true.`)
  return openCase(bureau, {
    ...dispute,
    ...dispute.reliefFor(wish),
    kind: 'dispute',
    accountId: account.id,
    statement,
  })
}
