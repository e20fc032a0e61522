import type { ReactNode } from 'react'
import { operatorPath } from '@/lib/core/paths'
import { STAGE_IDS, STAGES } from '@/lib/core/run'
import { formatTime } from '@/lib/core/time'
import type { RunRecord, StageRecord } from '@/lib/queries/operator-runs'
import { Link } from '../ui/link'
import { formatDuration, lengthOf } from './format'
import { CellNote, STATES, StateLabel } from './labels'

const STAGE_CELL = 'text-right whitespace-nowrap max-xl:hidden'

function remarkOn({ state, stages }: RunRecord): string {
  const last = stages.at(-1)
  if (state !== 'published') return last ? `in ${STAGES[last.id]}` : ''
  if (stages.some((stage) => stage.state === 'failed')) return 'retention failed'
  return stages.some(({ attempts }) => attempts > 1) ? 'after a retry' : ''
}

function StageTime({ stage }: { stage: StageRecord | undefined }): ReactNode {
  if (!stage) return <span className="text-muted">—</span>
  const { state, workedMs, attempts } = stage
  const colour =
    state !== 'done' ? `font-medium ${STATES[state].colour}` : workedMs < 1000 ? 'text-muted' : ''
  return (
    <>
      <span className={colour}>{formatDuration(workedMs)}</span>
      <CellNote>{attempts > 1 && `${attempts} tries`}</CellNote>
    </>
  )
}

/** On a narrow screen, each run's own page has its stages. */
export function RunTable({ runs, now }: { runs: RunRecord[]; now: Date }): ReactNode {
  return (
    <table className="ledger figures">
      <thead>
        <tr>
          <th scope="col">Run</th>
          <th scope="col">State</th>
          <th scope="col" className="text-right">
            Took
          </th>
          {STAGE_IDS.map((id) => (
            <th key={id} scope="col" className={STAGE_CELL}>
              {STAGES[id]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => {
          const length = lengthOf(run, now)
          return (
            <tr key={run.id}>
              <th scope="row" className="whitespace-nowrap">
                <Link href={operatorPath(run.id)} className="link">
                  Run {run.id}
                </Link>
                <span className="ml-2 text-xs text-muted max-sm:ml-0 max-sm:block">
                  {formatTime(run.asOf)}
                </span>
              </th>
              <td>
                <StateLabel state={run.state} />
                <CellNote>{remarkOn(run)}</CellNote>
              </td>
              <td className="text-right font-medium whitespace-nowrap">
                {length === null ? '—' : formatDuration(length)}
              </td>
              {STAGE_IDS.map((id) => (
                <td key={id} className={STAGE_CELL}>
                  <StageTime stage={run.stages.find((stage) => stage.id === id)} />
                </td>
              ))}
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
