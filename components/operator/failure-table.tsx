import type { ReactNode } from 'react'
import { operatorPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import type { FailureRecord } from '@/lib/queries/operator-runs'
import { Link } from '../ui/link'
import { fromNow, stageLabel } from './format'
import { CellNote } from './labels'

function headlineOf({ kind, subject, endedAt }: FailureRecord): string {
  const where = subject ? ` in ${stageLabel(subject)}` : ''
  const headlines = {
    stage: `A step failed${where}`,
    shard: `Shard ${subject} was given up, and its hosts were not all probed`,
    resumed: `Interrupted${where}, and resumed`,
    given_up: `Interrupted${where}, and given up`,
    duty: `${subject} ${endedAt ? 'failed, and works again' : 'is failing'}`,
  }
  return headlines[kind]
}

export function FailureTable({ failures, now }: { failures: FailureRecord[]; now: Date }): ReactNode {
  if (failures.length === 0)
    return (
      <p className="text-sm text-muted">
        No failure of a step, a shard, a run or a background duty is recorded.
      </p>
    )
  return (
    <table className="ledger figures">
      <thead>
        <tr>
          <th scope="col">What happened</th>
          <th scope="col" className="text-right">
            Times
          </th>
          <th scope="col" className="text-right">
            Last
          </th>
        </tr>
      </thead>
      <tbody>
        {failures.map((failure) => {
          const { runId, kind, subject, problem, count, lastAt } = failure
          return (
            <tr key={`${runId} ${kind} ${subject}`}>
              <th scope="row">
                {kind !== 'duty' && (
                  <Link href={operatorPath(runId)} className="link mr-2">
                    Run {runId}
                  </Link>
                )}
                <span className="font-medium">{headlineOf(failure)}</span>
                <CellNote>{problem}</CellNote>
              </th>
              <td className="text-right">{formatCount(count)}</td>
              <td className="text-right whitespace-nowrap">
                {fromNow(lastAt, now)}
                <span className="block text-xs text-muted max-sm:hidden">{formatTime(lastAt)}</span>
              </td>
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
