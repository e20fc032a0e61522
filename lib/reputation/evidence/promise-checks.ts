import type { PromiseCheck } from '@/lib/protocols/reputation/entries'
import type { PromiseClass } from '@/lib/protocols/reputation/outcomes'
import { type Enrolment, takesEvidence } from '@/lib/scoring/reputation/enrolment'

/** One check for each promise of this class that the agent now makes. Nobody is held to any other. */
export function countedChecks(
  given: PromiseCheck[] | undefined,
  enrolment: Enrolment,
  of: PromiseClass,
): PromiseCheck[] {
  if (!given || !takesEvidence(enrolment)) return []
  return enrolment.promises.flatMap(({ id, class: kind, isCurrent }) => {
    const checks = isCurrent && kind === of ? given.filter(({ promise_id }) => promise_id === id) : []
    return checks.length === 0 ? [] : { promise_id: id, held: checks.every(({ held }) => held) }
  })
}

export function hasBreach(checks: PromiseCheck[]): boolean {
  return checks.some(({ held }) => !held)
}
