import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { SignOut } from '@/components/operator/door'
import { FailureTable } from '@/components/operator/failure-table'
import { formatClock } from '@/components/operator/format'
import { Present } from '@/components/operator/present'
import { QueueTable } from '@/components/operator/queue-table'
import { RunTable } from '@/components/operator/run-table'
import { SourceHistory } from '@/components/operator/source-history'
import { StorageTable } from '@/components/operator/storage-table'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { formatBytes } from '@/components/ui/format'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { operatorAccess } from '@/lib/api/operator/access'
import { wholeNumber } from '@/lib/core/numbers'
import { operatorPath, withQuery } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { VERSION } from '@/lib/core/version'
import { loadSourceOutcomes } from '@/lib/operations/sources'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { loadQueues } from '@/lib/queries/operator-queues'
import { listFailures, listRunRecords, type RunRecord } from '@/lib/queries/operator-runs'
import { loadStatus } from '@/lib/queries/operator-status'
import { loadStorage } from '@/lib/queries/operator-storage'
import { siteBureau } from '@/lib/runs/site-context'
import { Closed } from './closed'

export const metadata: Metadata = { title: 'Operator', robots: { index: false } }

const FAILURES_SHOWN = 15

/** `before` is the run after the newest that is listed. */
const pageQuery = z.object({ before: wholeNumber(1, 2 ** 31 - 1).optional(), refused: z.string().optional() })

function RunLinks({ isLatest, oldest }: { isLatest: boolean; oldest: RunRecord | undefined }): ReactNode {
  return (
    <p className="mt-2 flex gap-x-6 text-sm empty:hidden">
      {!isLatest && (
        <Link href={`${operatorPath()}#runs`} className="link py-1">
          Latest runs
        </Link>
      )}
      {oldest && (
        <Link href={`${withQuery(operatorPath(), { before: oldest.id })}#runs`} className="link py-1">
          Older runs
        </Link>
      )}
    </p>
  )
}

export default async function OperatorPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={operatorPath()} />
  const bureau = siteBureau()
  const access = await operatorAccess(bureau, await headers())
  if (!access) return <Closed wasRefused={query.refused !== undefined} />

  const [{ config, db }, now] = [bureau, bureau.now()]
  const [status, { runs, hasOlder }, { failures, total }, queues, storage] = await Promise.all([
    loadStatus(db, now),
    listRunRecords(db, query.before, now),
    listFailures(db, { offset: 0, limit: FAILURES_SHOWN }),
    loadQueues(db, now),
    loadStorage(db, config),
  ])
  const outcomes = await loadSourceOutcomes(
    db,
    runs.map(({ id }) => id),
  )
  return (
    <>
      <Dateline edition={status.edition} />
      <PageHeading title="Operator">
        Assay {VERSION} at {formatClock(now)} UTC. Runs happen{' '}
        {config.usesInngest ? 'on Inngest' : 'in-process'}.
        {access === 'sandbox' && ' In live mode, this page is only for the operator and reviewers.'}
      </PageHeading>
      <Present status={status} queues={queues} now={now} />
      <Section
        id="runs"
        title="Runs"
        aside={<span className="max-xl:hidden">With the time worked in each stage</span>}
      >
        {runs.length > 0 ? (
          <RunTable runs={runs} now={now} />
        ) : (
          <p className="text-sm text-muted">{query.before ? 'No run is older.' : 'No run has begun yet.'}</p>
        )}
        <RunLinks isLatest={!query.before} oldest={hasOlder ? runs.at(-1) : undefined} />
      </Section>
      <Section
        id="failures"
        title="Failures"
        aside={
          total > failures.length &&
          `The latest ${failures.length} of ${formatCount(total)}. Each run's page has its own.`
        }
      >
        <FailureTable failures={failures} now={now} />
      </Section>
      <Section
        id="sources"
        title="Sources"
        aside="In the runs above, oldest first. One that fails delists nothing."
      >
        <SourceHistory outcomes={outcomes} runs={runs} />
      </Section>
      <div className="grid items-start gap-x-12 lg:grid-cols-2">
        <Section id="queues" title="Queues">
          <QueueTable queues={queues} now={now} />
        </Section>
        <Section id="storage" title="Database" aside={`${formatBytes(storage.bytes)} in all`}>
          <StorageTable storage={storage} />
        </Section>
      </div>
      {access === 'token' && <SignOut />}
    </>
  )
}
