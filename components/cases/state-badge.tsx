import type { ReactNode } from 'react'
import type { CaseSummary } from '@/lib/disputes/read'
import type { CaseState } from '@/lib/policy/cases'

const STATES: Record<CaseState, [label: string, colour: string]> = {
  open: ['Under review', 'text-live'],
  appealed: ['On appeal', 'text-gated'],
  upheld: ['Upheld', 'text-reliable'],
  rejected: ['Rejected', 'text-ink'],
  withdrawn: ['Withdrawn', 'text-muted'],
}

export function CaseBadge({ state, isOverdue }: Pick<CaseSummary, 'state' | 'isOverdue'>): ReactNode {
  const [label, colour] = isOverdue
    ? [state === 'open' ? 'Overdue' : 'Appeal overdue', 'text-failing']
    : STATES[state]
  return <span className={`tag ${colour}`}>{label}</span>
}
