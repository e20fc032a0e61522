import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { operatorPath, runPath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import type { Queues } from '@/lib/queries/operator-queues'
import type { Status } from '@/lib/queries/operator-status'
import { STAT_GRID, Stat } from '../ui/stat'
import { formatDuration, fromNow, progressOf, stageLabel } from './format'

interface Props {
  status: Status
  queues: Queues
  now: Date
}

/** What the operator should act on, each with where to look. */
function concernsOf({ status, queues }: Props): { text: string; href: string }[] {
  const { edition, isStale, openRun, failingSources, lostShards, failingDuties } = status
  const failed = failingSources.filter((source) => source.status === 'failed').map(({ id }) => id)
  const { urgentCases, caseWarningDays, refunds } = queues
  const concerns = [
    isStale && { text: edition ? 'The ratings are stale' : 'The first run is overdue', href: '#runs' },
    openRun?.state === 'interrupted' && {
      text: `Nothing is working on run ${openRun.id}`,
      href: operatorPath(openRun.id),
    },
    openRun?.stages.at(-1)?.state === 'failed' && {
      text: `A step of run ${openRun.id} has just failed`,
      href: operatorPath(openRun.id),
    },
    failed.length > 0 && { text: `The latest ratings could not read ${failed.join(', ')}`, href: '#sources' },
    lostShards > 0 && {
      text: `The latest ratings lack ${plural(lostShards, 'shard')} of probes`,
      href: operatorPath(edition?.id),
    },
    ...failingDuties.map((duty) => ({ text: `${duty} keeps failing`, href: '#failures' })),
    urgentCases.count > 0 && {
      text: `${plural(urgentCases.count, 'case')} to rule on within ${caseWarningDays} days`,
      href: '#queues',
    },
    refunds.count > 0 && {
      text: `${plural(refunds.count, 'refund')} to send, ${formatUsdc(refunds.amount)} in all`,
      href: '#queues',
    },
  ]
  return concerns.filter((concern) => concern !== false)
}

function Now({ status: { openRun: run }, now }: Props): ReactNode {
  if (!run) return <Stat href="#runs" label="Now" value="Idle" note="No run is open" />
  const stage = run.stages.at(-1)
  const name = stage ? stageLabel(stage.id) : 'Starting'
  const [value, detail] =
    run.state === 'running'
      ? [name, stage && progressOf(run, stage)]
      : ['Interrupted', stage && `in ${name}, ${fromNow(stage.activeAt, now)}`]
  const note = [`Run ${run.id}`, detail].filter(Boolean).join(', ')
  return <Stat href={operatorPath(run.id)} label="Now" value={value} note={note} />
}

export function Present(props: Props): ReactNode {
  const { status, now } = props
  const { edition, dueAt, isStale } = status
  const concerns = concernsOf(props)
  return (
    <>
      <div className={`${STAT_GRID} lg:grid-cols-4`}>
        <Now {...props} />
        <Stat
          href={edition ? runPath(edition.id) : '#runs'}
          label="Ratings' age"
          value={edition && formatDuration(now.getTime() - edition.asOf.getTime())}
          note={edition ? `Run ${edition.id}, ${isStale ? 'stale' : 'fresh'}` : 'Nothing published yet'}
        />
        <Stat
          href="#runs"
          label="Next run"
          value={dueAt <= now ? 'Due' : fromNow(dueAt, now)}
          note={formatTime(dueAt)}
        />
        <Stat
          href={concerns.length > 0 ? '#concerns' : '#failures'}
          label="To look at"
          value={concerns.length}
          note={concerns.length > 0 ? 'Listed below' : 'Nothing needs you'}
        />
      </div>
      {concerns.length > 0 && (
        <ul id="concerns" aria-label="To look at" className="mt-4 border-l-2 border-failing pl-4 text-sm">
          {concerns.map(({ text, href }) => (
            <li key={text} className="py-1 wrap-anywhere">
              <a href={href} className="term">
                {text}
              </a>
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
