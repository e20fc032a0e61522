import type { ReactNode } from 'react'
import { runPath } from '@/lib/core/paths'
import type { Run } from '@/lib/core/run'
import { plural } from '@/lib/core/text'
import { formatDay, formatTime } from '@/lib/core/time'
import type { Neighbours, PublishedRun } from '@/lib/queries/runs'
import { Note, PageHeading } from '../ui/layout'
import { Link } from '../ui/link'

const SECTIONS = { ratings: 'Ratings', changes: 'Changes of tier', files: 'Files', sources: 'Sources' }

function nameOf({ id, asOf }: Run): string {
  return `Run ${id}, ${formatDay(asOf)}`
}

interface Props extends Neighbours {
  run: PublishedRun
  hasRatings: boolean
}

export function RunHeadline({ run, hasRatings, previous, next }: Props): ReactNode {
  const { services, endpoints, formulaVersion, scorecardVersion } = run.summary
  return (
    <>
      <PageHeading
        title={
          <>
            Run {run.id}: the ratings of <span className="whitespace-nowrap">{formatDay(run.asOf)}</span>
          </>
        }
      >
        {plural(services, 'service')} with {plural(endpoints, 'endpoint')}, as of {formatTime(run.asOf)}
        {run.backdated && ' (backdated)'}. Rated under formula {formulaVersion}
        {scorecardVersion ? ` and scorecard ${scorecardVersion}` : ', before there were scorecards'}, and
        published at {formatTime(run.publishedAt)}.
      </PageHeading>
      <Note>
        <strong className="font-semibold">{next ? 'This is a past run.' : 'This is the latest run.'}</strong>{' '}
        Its figures stay as they were published: later{' '}
        <Link href="/corrections" className="link">
          corrections
        </Link>{' '}
        are not applied to them.
        {hasRatings && " Each service's name leads to its present rating, with its disputes and replies."}
      </Note>
      <nav aria-label="Runs" className="mt-1 flex flex-wrap justify-between gap-x-4 text-sm">
        {previous && (
          <Link rel="prev" href={runPath(previous.id)} className="link py-2">
            ← {nameOf(previous)}
          </Link>
        )}
        {next && (
          <Link rel="next" href={runPath(next.id)} className="link ml-auto py-2">
            {nameOf(next)} →
          </Link>
        )}
      </nav>
      {hasRatings && (
        <nav aria-label="On this page" className="flex flex-wrap gap-x-4 text-xs">
          {Object.entries(SECTIONS).map(([id, label]) => (
            <a key={id} href={`#${id}`} className="link py-1">
              {label}
            </a>
          ))}
        </nav>
      )}
    </>
  )
}
