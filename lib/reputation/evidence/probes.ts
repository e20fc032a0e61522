import { Refusal } from '@/lib/core/errors'
import { onceKey } from '@/lib/ledger/append'
import { ownerOf } from '@/lib/protocols/service-id'
import { takesEvidence } from '@/lib/scoring/reputation/enrolment'
import type { DraftOf, Intake } from './intake'
import { type Item, utc } from './items'
import { countedChecks, hasBreach } from './promise-checks'

/** A probe is quality evidence and nothing else, so one that may not score is refused rather than excluded. */
export function obstacleToProbe(
  { subject }: Item<'probed'>,
  { reporterAnchor, enrolmentOf }: Intake,
): Refusal | null {
  if (reporterAnchor === ownerOf(subject))
    return new Refusal(
      403,
      'self_reported',
      `The reporter shares the anchor of ${subject}, so it cannot probe it.`,
    )
  if (takesEvidence(enrolmentOf(subject))) return null
  return new Refusal(422, 'not_enrolled', `${subject} is not enrolled, so the bureau takes no probes of it.`)
}

export function draftProbe(
  { subject, detail }: Item<'probed'>,
  { submission, reporter, enrolmentOf }: Intake,
): DraftOf<'probed'> {
  const { interaction_id, capability, program, library_version } = detail
  const checks = countedChecks(
    detail.promise_checks,
    enrolmentOf(subject),
    'probe-verifiable',
    detail.ended_at,
  )
  return {
    action: 'probed',
    subject,
    capability,
    detail: {
      submission,
      interaction_id,
      reporter,
      result: hasBreach(checks) ? 'FAIL' : detail.result,
      program,
      library_version,
      ended_at: utc(detail.ended_at),
      ...(checks.length > 0 && { promise_checks: checks }),
    },
    once: onceKey('probe', subject, reporter, interaction_id),
  }
}
