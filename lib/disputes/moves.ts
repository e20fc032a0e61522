import type { Account } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { type HeldLedger, holdLedger } from '@/lib/ledger/append'
import { CASE_LIMITS, type Move } from '@/lib/policy/case-moves'
import { type Capacity, judgeMove } from '@/lib/policy/case-parties'
import type { Bureau } from '@/lib/reputation/bureau'
import { capacityIn } from './capacity'
import { disputable } from './exhibits'
import { latestCase } from './precedents'
import { ASSAY, addEvent, asJson, type CaseRecord, lockCases, requireCase } from './records'
import { remeasure } from './remeasure'

type Judgement = Exclude<ReturnType<typeof judgeMove>, Refusal>

interface Turn {
  record: CaseRecord
  capacity: Capacity
  move: Move
  text: string
  now: Date
}

function requireAllowed({ record, capacity, move, now }: Turn): Judgement {
  const judged = judgeMove(record, capacity, move, now)
  if (judged instanceof Refusal) throw judged
  return judged
}

function requireNewComment({ record: { id, events }, capacity, text }: Turn): void {
  const own = events.filter(({ type, accountId }) => type === 'commented' && accountId === capacity.accountId)
  if (own.at(-1)?.text === text)
    throw new Refusal(409, 'already_said', `This is your last comment on case ${id}.`, { case: id })
  if (own.length >= CASE_LIMITS.comments)
    throw new Refusal(
      422,
      'too_many_comments',
      `Each party may comment ${CASE_LIMITS.comments} times on a case.`,
    )
}

/** An appeal at the last moment can race a new case. */
async function requireLatest(tx: Queries, record: CaseRecord): Promise<void> {
  const latest = await latestCase(tx, record)
  if (latest?.id !== record.id)
    throw new Refusal(409, 'superseded', `Case ${latest?.id} has since been opened about this.`, {
      case: latest?.id,
    })
}

/** Judges the move again on the case as it is under the lock, and records it. */
async function takeTurn(tx: Queries, asked: Turn): Promise<Judgement> {
  const {
    record: { id },
    capacity: { accountId },
    move: { type, ...detail },
    text,
    now,
  } = asked
  await lockCases(tx, asked.record)
  const turn = { ...asked, record: await requireCase(tx, id) }
  const judged = requireAllowed(turn)
  if (type === 'commented') requireNewComment(turn)
  if (type === 'appealed') await requireLatest(tx, turn.record)
  const { state, dueAt, closedAt } = judged.step
  await tx.case.update({ where: { id }, data: { state, dueAt, closedAt, isWaiting: closedAt ? null : true } })
  await addEvent(tx, id, { type, accountId, party: judged.party, text, detail, at: now })
  return judged
}

async function correct(
  ledger: HeldLedger,
  { record, capacity, text: reasons, now }: Turn,
  isReversal: boolean,
): Promise<void> {
  const { tx } = ledger
  const { id, subject, target, remedy, exhibit } = record
  const change = isReversal
    ? "Overturned on appeal, the complaint leaves the service's record."
    : exhibit.effect
  const summary = `${exhibit.title}. ${change}`
  await tx.correction.create({
    data: { caseId: id, subject, target, remedy: asJson(remedy), isReversal, summary, at: now },
  })
  const decision = {
    caseId: id,
    reviewerId: capacity.accountId,
    reviewer: capacity.reviewer as string,
    reasons,
  }
  const facts =
    remedy.kind === 'payment'
      ? []
      : await disputable(remedy.kind).enact?.(ledger, subject, remedy, now, decision)
  const { _max } = await tx.run.aggregate({ _max: { id: true } })
  const detail = { facts, afterRun: _max.id ?? 0 }
  await addEvent(tx, id, { type: 'corrected', accountId: null, party: ASSAY, text: change, detail, at: now })
}

/** A ruling lands together with its correction and with what that appends to the ledger. */
export async function makeMove(
  bureau: Bureau,
  account: Account,
  record: CaseRecord,
  move: Move,
  text: string,
): Promise<void> {
  const turn = { record, capacity: await capacityIn(bureau, account, record), move, text, now: bureau.now() }
  // Nobody who is to be refused should hold a lock first.
  requireAllowed(turn)
  if (move.type === 'ruled')
    return holdLedger(bureau.db, async (ledger) => {
      const { correction } = (await takeTurn(ledger.tx, turn)).step
      if (correction) await correct(ledger, turn, correction === 'reverse')
    })
  await bureau.db.$transaction((tx) => takeTurn(tx, turn))
  if (move.type === 'appealed') await remeasure(bureau, record)
}
