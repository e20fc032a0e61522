import type { ReactNode } from 'react'
import { STAGES } from '@/lib/core/run'
import type { RunRecord } from '@/lib/queries/operator-runs'
import { formatClock, formatDuration, progressOf } from './format'
import { CellNote, StateLabel } from './labels'

const WIDE = 'text-right max-sm:hidden'

export function StageTable({ run }: { run: RunRecord }): ReactNode {
  if (run.stages.length === 0) {
    const why =
      run.state === 'running'
        ? 'It has only just opened.'
        : 'It began none, or its records are no longer kept, or it is from before Assay kept them.'
    return <p className="text-sm text-muted">No stage is recorded. {why}</p>
  }
  const longest = Math.max(1, ...run.stages.map(({ workedMs }) => workedMs))
  return (
    <table className="ledger figures">
      <thead>
        <tr>
          <th scope="col">Stage</th>
          <th scope="col">State</th>
          <th scope="col" className={WIDE}>
            Began, UTC
          </th>
          <th scope="col" className={WIDE}>
            Ended
          </th>
          <th scope="col" className="text-right">
            Tries
          </th>
          <th scope="col" className="text-right">
            Worked
          </th>
        </tr>
      </thead>
      <tbody>
        {run.stages.map((stage) => (
          <tr key={stage.id}>
            <th scope="row" className="sm:w-2/5">
              <span className="font-medium">{STAGES[stage.id]}</span>
              <CellNote>{stage.state !== 'done' && progressOf(run, stage)}</CellNote>
              <CellNote>{stage.problem && `Last error: ${stage.problem}`}</CellNote>
            </th>
            <td>
              <StateLabel state={stage.state} />
            </td>
            <td className={WIDE}>{formatClock(stage.startedAt)}</td>
            <td className={WIDE}>{stage.endedAt ? formatClock(stage.endedAt) : '—'}</td>
            <td className="text-right">{stage.attempts}</td>
            <td className="whitespace-nowrap">
              <span className="flex items-center justify-end gap-3">
                <span aria-hidden="true" className="flex h-2 w-40 justify-end max-md:hidden">
                  <span
                    className="min-w-px bg-skipped"
                    style={{ width: `${(100 * stage.workedMs) / longest}%` }}
                  />
                </span>
                <span className="text-right md:w-14">{formatDuration(stage.workedMs)}</span>
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
