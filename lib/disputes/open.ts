import { Refusal } from '@/lib/core/errors'
import { addDays, DAY_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import type { Queries } from '@/lib/db/client'
import { CASE_LIMITS } from '@/lib/policy/case-moves'
import { CASE_DAYS, type CaseKind } from '@/lib/policy/cases'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Relief } from './kinds/kind'
import { type Plea, requireNoPrecedent } from './precedents'
import { addEvent, asJson, lockCases } from './records'
import { remeasure } from './remeasure'

interface Opening extends Plea, Relief {
  kind: CaseKind
  accountId: string
  statement: string
}

/** The allowance's row stays locked, so an account's cases are counted and opened one at a time. */
async function requireRoom(tx: Queries, accountId: string, now: Date): Promise<void> {
  const { perDay, waiting } = CASE_LIMITS
  const refusal = `An account may open ${perDay} cases a day.`
  await spend(tx, { of: ['cases', accountId], limit: perDay, perMs: DAY_MS, refusal }, now)
  if ((await tx.case.count({ where: { accountId, isWaiting: true } })) >= waiting)
    throw new Refusal(
      409,
      'too_many_cases',
      `You have ${waiting} cases waiting. Wait for a ruling, or withdraw one.`,
    )
}

/** One payment to a platform's wallet may fit the prices of many services, and bought from only one. */
async function requireUnusedPayment(tx: Queries, { accountId, target, subject }: Opening): Promise<void> {
  const where = { accountId, target, subject: { not: subject }, state: { not: 'withdrawn' } }
  const other = await tx.case.findFirst({ where })
  if (!other) return
  const detail = `You have complained of this payment in case ${other.id}, about ${other.subject}.`
  throw new Refusal(409, 'payment_used', detail, { case: other.id })
}

/** Commits a case and then measures again, so that nothing that the measuring does can lose it. Gives its id. */
export async function openCase(bureau: Bureau, opening: Opening): Promise<number> {
  const { kind, subject, target, accountId, party, exhibit, effect, remedy, statement } = opening
  const now = bureau.now()
  const id = await bureau.db.$transaction(async (tx) => {
    await lockCases(tx, opening)
    await requireNoPrecedent(tx, opening, accountId, now)
    await requireRoom(tx, accountId, now)
    if (kind === 'complaint') await requireUnusedPayment(tx, opening)
    const { id } = await tx.case.create({
      data: {
        ...{ kind, subject, target, accountId, proofId: 'proof' in party ? party.proof.id : null },
        ...{ exhibit: asJson({ ...exhibit, effect }), remedy: asJson(remedy) },
        ...{ state: 'open', isWaiting: true, openedAt: now, dueAt: addDays(now, CASE_DAYS.toRule) },
      },
    })
    await addEvent(tx, id, { type: 'opened', accountId, party, text: statement, detail: {}, at: now })
    return id
  })
  await remeasure(bureau, { id, subject, exhibit, remedy })
  return id
}
