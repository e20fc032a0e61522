import type { ReactNode } from 'react'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import type { EnrolmentState } from '@/lib/protocols/reputation/reports'

/** Rated is not green: it says that there is a score, and not that the score is good. */
export const STATES: Record<EnrolmentState, { label: string; style: string; meaning: string }> = {
  RATED: {
    label: 'Rated',
    style: 'text-ink',
    meaning: `Enrolled, with an effective sample of ${FORMULA.unprovenBelow} or more.`,
  },
  UNPROVEN: {
    label: 'Unproven',
    style: 'text-live',
    meaning: `Enrolled, with an effective sample under ${FORMULA.unprovenBelow}: too little evidence for a score, good or bad.`,
  },
  WITHDRAWN: {
    label: 'Withdrawn',
    style: 'text-gated',
    meaning: 'It enrolled, and then left. Its record stays and goes on ageing, and nothing new is scored.',
  },
  UNENROLLED: {
    label: 'Unenrolled',
    style: 'bg-[transparent] outline-1 -outline-offset-1 outline-edge outline-dashed text-muted',
    meaning: 'It has never enrolled, so its work is not scored. That says nothing against it.',
  },
}

export const STATE_IDS = Object.keys(STATES) as EnrolmentState[]

export function StateBadge({ state }: { state: EnrolmentState }): ReactNode {
  const { label, style } = STATES[state]
  return <span className={`tag ${style}`}>{label}</span>
}
