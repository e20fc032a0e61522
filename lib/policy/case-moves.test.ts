import { expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { advance, isOverdue } from './case-moves'

const START = new Date('2026-03-01T12:00:00Z')
const [APPEAL, WITHDRAWAL] = [{ type: 'appealed' }, { type: 'withdrawn' }]
const ruling = (stage, outcome) => ({ type: 'ruled', stage, outcome })
const justAfter = (time: Date) => new Date(time.getTime() + 1)

function docket(kind, state, ...outcomes) {
  const closedAt = ['open', 'appealed'].includes(state) ? null : START
  const rulings = outcomes.map((outcome) => ({ outcome, accountId: null }))
  return { id: 1, kind, state, dueAt: addDays(START, 7), closedAt, rulings }
}

it.each([
  [docket('dispute', 'open'), ruling('first', 'upheld'), 'upheld', 'make'],
  [docket('dispute', 'open'), ruling('first', 'rejected'), 'rejected', undefined],
  [docket('dispute', 'appealed', 'rejected'), ruling('appeal', 'upheld'), 'upheld', 'make'],
  [docket('complaint', 'appealed', 'upheld'), ruling('appeal', 'upheld'), 'upheld', undefined],
  [docket('complaint', 'appealed', 'upheld'), ruling('appeal', 'rejected'), 'rejected', 'reverse'],
])('corrects only when a ruling changes what stands (%#)', (before, move, state, correction) => {
  expect(advance(before, move, START)).toEqual({ state, correction, dueAt: before.dueAt, closedAt: START })
})

it.each([
  [docket('dispute', 'open'), ruling('appeal', 'upheld'), 'wrong_stage'],
  [docket('dispute', 'open'), APPEAL, 'not_appealable'],
  [docket('dispute', 'withdrawn'), APPEAL, 'not_appealable'],
  [docket('dispute', 'withdrawn'), ruling('first', 'upheld'), 'case_closed'],
  [docket('dispute', 'rejected', 'rejected'), WITHDRAWAL, 'case_closed'],
  [docket('complaint', 'upheld', 'rejected', 'upheld'), APPEAL, 'already_appealed'],
])('refuses a move out of turn (%#)', (before, move, code) => {
  expect(advance(before, move, START)).toMatchObject({ status: 409, code })
})

it('keeps each deadline to the millisecond, and gives an appeal its own', () => {
  const [lost, last] = [docket('dispute', 'rejected', 'rejected'), addDays(START, 14)]
  expect(advance(lost, APPEAL, justAfter(last))).toMatchObject({ code: 'too_late' })
  const [appealed, due] = [advance(lost, APPEAL, last), addDays(last, 7)]
  expect([due, justAfter(due)].map((now) => isOverdue(appealed, now))).toEqual([false, true])
  expect(isOverdue(lost, due)).toBe(false)
})
