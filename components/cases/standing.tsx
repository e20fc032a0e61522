import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import type { CaseFile } from '@/lib/disputes/case-file'
import { CaseBadge } from './state-badge'

function meanwhile({ kind, corrections }: CaseFile): string {
  if (kind === 'dispute') return 'Until then, what is disputed counts as it stands.'
  return corrections.length > 0
    ? 'Until then, the complaint stays on record.'
    : 'Until then, it counts for nothing.'
}

function describe(file: CaseFile): string {
  const { state, isOverdue, dueAt, closedAt, appealBy } = file
  if (isOverdue)
    return `A ruling was due by ${formatTime(dueAt)}. Silence decides nothing, so the case still waits for one.`
  if (!closedAt) return `A ruling is due by ${formatTime(dueAt)}. ${meanwhile(file)}`
  if (state === 'withdrawn') return `Withdrawn at ${formatTime(closedAt)}, with no ruling.`
  const next = appealBy
    ? `The side that lost may appeal until ${formatTime(appealBy)}.`
    : 'The ruling is final.'
  return `Ruled at ${formatTime(closedAt)}. ${next}`
}

/** Where a case stands, and what happens next. */
export function CaseStanding({ file }: { file: CaseFile }): ReactNode {
  return (
    <p className="mt-2 text-sm leading-relaxed">
      <CaseBadge state={file.state} isOverdue={file.isOverdue} />{' '}
      <span className="ml-1">{describe(file)}</span>
    </p>
  )
}
