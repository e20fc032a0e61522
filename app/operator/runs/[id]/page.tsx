import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { FailureTable } from '@/components/operator/failure-table'
import { formatDuration, lengthOf } from '@/components/operator/format'
import { StateLabel } from '@/components/operator/labels'
import { SourceHistory } from '@/components/operator/source-history'
import { StageTable } from '@/components/operator/stage-table'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { Facts, PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { operatorAccess } from '@/lib/api/operator/access'
import { operatorPath, runPath, withQuery } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import { loadSourceOutcomes } from '@/lib/operations/sources'
import { readId } from '@/lib/policy/fields'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { findRunRecord, listFailures, type RunRecord, type RunState } from '@/lib/queries/operator-runs'
import { siteBureau } from '@/lib/runs/site-context'
import { Closed } from '../../closed'

export const metadata: Metadata = { title: 'A run, for the operator', robots: { index: false } }

const MEANINGS: Record<Exclude<RunState, 'published'>, string> = {
  running: 'Visitors see the last published run until this one ends.',
  interrupted:
    'Nothing is working on it. The next start or run resumes it if it is under 12 hours old, and otherwise gives it up.',
  given_up: 'It will never be published. Its probes remain evidence.',
}

function Headline({ run, now }: { run: RunRecord; now: Date }): ReactNode {
  const { id, asOf, state, backdated, startedAt, isOnInngest } = run
  const length = lengthOf(run, now)
  return (
    <>
      <PageHeading title={`Run ${id}`}>
        {state === 'published' ? (
          <Link href={runPath(id)} className="link">
            See what it published
          </Link>
        ) : (
          MEANINGS[state]
        )}
      </PageHeading>
      <div className="mt-4">
        <Facts
          facts={[
            ['State', <StateLabel key="state" state={state} />],
            ['Speaks for', `${formatTime(asOf)}${backdated ? ' (backdated)' : ''}`],
            ['Began', `${formatTime(startedAt)}, ${isOnInngest ? 'on Inngest' : 'in-process'}`],
            [state === 'running' ? 'So far' : 'Took', length === null ? '—' : formatDuration(length)],
          ]}
        />
      </div>
    </>
  )
}

export default async function OperatorRunPage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  if (!(await operatorAccess(bureau, await headers()))) return <Closed />
  const [{ db }, now, id] = [bureau, bureau.now(), readId((await params).id)]
  const run = id === null ? null : await findRunRecord(db, id, now)
  if (!run) notFound()
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={operatorPath(run.id)} />
  const [edition, outcomes, { failures, total }] = await Promise.all([
    latestEdition(db),
    loadSourceOutcomes(db, [run.id]),
    listFailures(db, sliceOf(query.page), run.id),
  ])
  return (
    <>
      <Dateline edition={edition} trail={[['Operator', operatorPath()]]}>
        Run {run.id}
      </Dateline>
      <Headline run={run} now={now} />
      <Section
        id="stages"
        title="Stages"
        aside="Time worked is summed over workers, without waits between steps"
      >
        <StageTable run={run} />
      </Section>
      <Section id="failures" title="Failures">
        <FailureTable failures={failures} now={now} />
        <Pager
          page={query.page}
          total={total}
          hrefOf={(page) => `${withQuery(operatorPath(run.id), { page })}#failures`}
        />
      </Section>
      <Section id="sources" title="Sources">
        <SourceHistory outcomes={outcomes} runs={[run]} />
      </Section>
    </>
  )
}
