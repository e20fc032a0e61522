// How a case moves. What is named here is stored and published: add, but never rename or remove.
import { Refusal } from '@/lib/core/errors'
import { addDays, formatTime } from '@/lib/core/time'
import { CASE_DAYS, type CaseKind, type CaseState } from './cases'

export const STAGES = ['first', 'appeal'] as const
export type Stage = (typeof STAGES)[number]

export const RULING_OUTCOMES = ['upheld', 'rejected'] as const
export type RulingOutcome = (typeof RULING_OUTCOMES)[number]

export const EVENT_TYPES = [
  'opened',
  'remeasured',
  'commented',
  'ruled',
  'appealed',
  'corrected',
  'withdrawn',
] as const
export type EventType = (typeof EVENT_TYPES)[number]

/** For one account. Comments are counted in each case, and refilings for each target. */
export const CASE_LIMITS = { waiting: 10, perDay: 20, comments: 10, refilings: 1 } as const

export type Move =
  { type: 'commented' | 'appealed' | 'withdrawn' } | { type: 'ruled'; stage: Stage; outcome: RulingOutcome }

export interface Progress {
  state: CaseState
  dueAt: Date
  /** Null while it waits for a ruling. */
  closedAt: Date | null
}

/** All that a case's next move depends on. */
export interface Docket extends Progress {
  id: number
  kind: CaseKind
  /** Oldest first. */
  rulings: { outcome: RulingOutcome; accountId: string | null }[]
}

export interface Step extends Progress {
  correction?: 'make' | 'reverse'
}

export function stageOf({ rulings }: Docket): Stage {
  return rulings.length === 0 ? 'first' : 'appeal'
}

/** Silence decides nothing: an overdue case goes on waiting. */
export function isOverdue({ dueAt, closedAt }: Omit<Progress, 'state'>, now: Date): boolean {
  return closedAt === null && now > dueAt
}

/** Null for a ruling that cannot be appealed. Nobody loses an upheld dispute but Assay, which does not appeal. */
export function appealDeadline({ kind, state, closedAt, rulings }: Docket): Date | null {
  const hasLoser = state === 'rejected' || (state === 'upheld' && kind === 'complaint')
  return closedAt && hasLoser && rulings.length === 1 ? addDays(closedAt, CASE_DAYS.toAppeal) : null
}

function conflict({ id, state }: Docket, code: string, message: string): Refusal {
  return new Refusal(409, code, message, { case: id, state })
}

function appeal(docket: Docket, now: Date): Step | Refusal {
  const deadline = appealDeadline(docket)
  if (docket.state === 'appealed' || docket.rulings.length > 1)
    return conflict(docket, 'already_appealed', `Case ${docket.id} has had its one appeal.`)
  if (!deadline)
    return conflict(docket, 'not_appealable', `Case ${docket.id} is ${docket.state}: nobody has lost it.`)
  if (now > deadline)
    return conflict(docket, 'too_late', `The time to appeal ended at ${formatTime(deadline)}.`)
  return { state: 'appealed', dueAt: addDays(now, CASE_DAYS.toRule), closedAt: null }
}

function rule(docket: Docket, stage: Stage, outcome: RulingOutcome, now: Date): Step | Refusal {
  if (stage !== stageOf(docket)) {
    const awaited = stage === 'first' ? 'has had its first ruling, and is now on appeal' : 'is not on appeal'
    return conflict(docket, 'wrong_stage', `Case ${docket.id} ${awaited}. Read it again before you rule.`)
  }
  const step = { state: outcome, dueAt: docket.dueAt, closedAt: now }
  const wasUpheld = docket.rulings[0]?.outcome === 'upheld'
  return (outcome === 'upheld') === wasUpheld ? step : { ...step, correction: wasUpheld ? 'reverse' : 'make' }
}

/** Where a move leaves a case, or why it cannot be made. */
export function advance(docket: Docket, move: Move, now: Date): Step | Refusal {
  const { id, state, dueAt, closedAt } = docket
  if (move.type === 'appealed') return appeal(docket, now)
  if (closedAt) return conflict(docket, 'case_closed', `Case ${id} was ${state} at ${formatTime(closedAt)}.`)
  if (move.type === 'ruled') return rule(docket, move.stage, move.outcome, now)
  if (move.type === 'commented') return { state, dueAt, closedAt }
  // Withdrawing would otherwise wipe out a ruling, and allow the case to be brought again.
  if (state === 'appealed')
    return conflict(docket, 'already_ruled', `Case ${id} has had a ruling, so it cannot be withdrawn.`)
  return { state: 'withdrawn', dueAt, closedAt: now }
}
