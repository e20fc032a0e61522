import type { PromiseCheck } from '@/lib/protocols/reputation/entries'
import type { PromiseClass } from '@/lib/protocols/reputation/outcomes'
import { takesEvidence } from '@/lib/scoring/reputation/enrolment'
import { declaredAt, type EnrolmentRecord } from '../enrolments'

/** One check for each promise of this class that the agent made at the time. Nobody is held to any other. */
export function countedChecks(
  given: PromiseCheck[] | undefined,
  enrolment: EnrolmentRecord,
  of: PromiseClass,
  time: string,
): PromiseCheck[] {
  if (!given || !takesEvidence(enrolment)) return []
  return (declaredAt(enrolment, Date.parse(time))?.promises ?? []).flatMap(({ id, class: kind }) => {
    const checks = kind === of ? given.filter(({ promise_id }) => promise_id === id) : []
    return checks.length === 0 ? [] : { promise_id: id, held: checks.every(({ held }) => held) }
  })
}

export function hasBreach(checks: PromiseCheck[]): boolean {
  return checks.some(({ held }) => !held)
}
