import { DAY_MS } from '@/lib/core/time'
import { eventOf } from '@/lib/scoring/reputation/events'
import { figuresOf } from '@/lib/scoring/reputation/figures'
import { recordOf } from '@/lib/scoring/reputation/record'
import { CAPABILITY, NOW, SUBJECT } from './statements'

/** One subject's events, from statements that are numbered in the order given. */
export function eventsOf(statements, subject = SUBJECT) {
  return statements
    .map((statement, index) => ({ seq: index + 1, at: NOW.toISOString(), ...statement }))
    .filter((entry) => entry.subject === subject)
    .map(eventOf)
}

export function figures(statements, { subject = SUBJECT, capability = CAPABILITY, daysLater = 0 } = {}) {
  return figuresOf(recordOf(eventsOf(statements, subject)), capability, NOW.getTime() + daysLater * DAY_MS)
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
