import type { ReactNode } from 'react'
import { groupBy } from '@/lib/core/collections'
import { operatorPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { SourceOutcome, SourceStatus } from '@/lib/operations/sources'
import type { RunRecord } from '@/lib/queries/operator-runs'
import { Link } from '../ui/link'
import { CellNote, STATES, StateLabel } from './labels'

type Shown = SourceStatus | 'stopped'

/** Height tells them apart too. */
const BARS: Record<Shown, string> = {
  ok: 'h-2.5 bg-up',
  partial: 'h-3.5 bg-accent',
  failed: 'h-5 bg-failing',
  running: 'h-2.5 bg-live',
  stopped: 'h-2.5 hatched',
  needs_key: 'h-2.5 bg-skipped',
}

function shownOf({ status, runId }: SourceOutcome, runs: RunRecord[]): Shown {
  return status === 'running' && runs.find(({ id }) => id === runId)?.state !== 'running' ? 'stopped' : status
}

function Strip({ outcomes, runs }: { outcomes: SourceOutcome[]; runs: RunRecord[] }): ReactNode {
  const bars = runs.toReversed().map(({ id }) => {
    const outcome = outcomes.find(({ runId }) => runId === id)
    const shown = outcome && shownOf(outcome, runs)
    return { id, shown, title: `Run ${id}: ${shown ? STATES[shown].label : 'Not read'}` }
  })
  return (
    <span
      role="img"
      aria-label={bars.map(({ title }) => title).join('. ')}
      className="flex h-5 items-end justify-end gap-0.5"
    >
      {bars.map(({ id, shown, title }) => (
        <span key={id} title={title} className={`w-1.5 sm:w-3 ${shown ? BARS[shown] : 'h-px bg-edge'}`} />
      ))}
    </span>
  )
}

/** Each different problem once, with the runs that had it. */
function Problems({ outcomes, isOfOneRun }: { outcomes: SourceOutcome[]; isOfOneRun: boolean }): ReactNode {
  const byProblem = groupBy(
    outcomes.filter(({ problem }) => problem),
    ({ problem }) => problem,
  )
  return [...byProblem].map(([problem, had]) => (
    <CellNote key={problem}>
      {!isOfOneRun && (
        <>
          {had.length === 1 ? 'Run' : 'Runs'}
          {had.map(({ runId }, index) => (
            <span key={runId}>
              {index > 0 && ','}{' '}
              <Link href={`${operatorPath(runId)}#sources`} className="link">
                {runId}
              </Link>
            </span>
          ))}
          {': '}
        </>
      )}
      {problem}
    </CellNote>
  ))
}

/** Runs and outcomes come newest first. Feeds with a problem go on top. With one run there is no history to draw. */
export function SourceHistory({
  outcomes,
  runs,
}: {
  outcomes: SourceOutcome[]
  runs: RunRecord[]
}): ReactNode {
  if (outcomes.length === 0) return <p className="text-sm text-muted">No source has been read.</p>
  const isOfOneRun = runs.length === 1
  const hasProblem = ([, [latest]]: [string, SourceOutcome[]]): number => Number(Boolean(latest?.problem))
  const feeds = [...groupBy(outcomes, ({ feed }) => feed)].sort((a, b) => hasProblem(b) - hasProblem(a))
  return (
    <table className="ledger figures">
      <thead>
        <tr>
          <th scope="col">Source</th>
          <th scope="col">{isOfOneRun ? 'State' : 'Latest'}</th>
          <th scope="col" className={`text-right ${isOfOneRun ? '' : 'max-sm:hidden'}`}>
            Pages or calls
          </th>
          {!isOfOneRun && (
            <th scope="col" className="text-right">
              By run
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {feeds.map(([feed, own]) => {
          const [latest] = own
          return (
            latest && (
              <tr key={feed}>
                <th scope="row" className="sm:w-3/5">
                  <span className="font-medium wrap-anywhere">{feed}</span>
                  <Problems outcomes={own} isOfOneRun={isOfOneRun} />
                </th>
                <td>
                  <StateLabel state={shownOf(latest, runs)} />
                </td>
                <td className={`text-right ${isOfOneRun ? '' : 'max-sm:hidden'}`}>
                  {formatCount(latest.requests)}
                </td>
                {!isOfOneRun && (
                  <td>
                    <Strip outcomes={own} runs={runs} />
                  </td>
                )}
              </tr>
            )
          )
        })}
      </tbody>
    </table>
  )
}
