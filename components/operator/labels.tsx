import type { ReactNode } from 'react'
import type { SourceStatus } from '@/lib/operations/sources'
import type { RunState, StageRecord } from '@/lib/queries/operator-runs'
import { SOURCE_STATUSES } from '../sources/source-cells'

type State = RunState | StageRecord['state'] | SourceStatus

export const STATES: Record<State, { label: string; colour: string }> = {
  ...SOURCE_STATUSES,
  running: { label: 'Under way', colour: 'text-live' },
  published: { label: 'Published', colour: 'text-reliable' },
  done: { label: 'Done', colour: 'text-reliable' },
  interrupted: { label: 'Interrupted', colour: 'text-accent' },
  stopped: { label: 'Stopped', colour: 'text-accent' },
  given_up: { label: 'Given up', colour: 'text-failing' },
}

export function StateLabel({ state }: { state: State }): ReactNode {
  return (
    <span className={`font-medium whitespace-nowrap ${STATES[state].colour}`}>{STATES[state].label}</span>
  )
}

/** A second line in a cell, which may be an error's words. */
export function CellNote({ children }: { children: ReactNode }): ReactNode {
  return children ? (
    <span className="block text-xs leading-relaxed text-muted wrap-anywhere">{children}</span>
  ) : null
}
