import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { FileTable } from '@/components/data/file-table'
import { Recompute } from '@/components/data/recompute'
import { RunTable } from '@/components/data/run-table'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { PageHeading, REMARK, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { fileRetention, listDownloads } from '@/lib/api/runs/downloads'
import { runPath, withQuery } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { findRun, findSigningKey, LATEST, listRuns, type PublishedRun } from '@/lib/queries/runs'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = {
  title: 'Downloads',
  alternates: { types: { 'application/ld+json': '/catalog.jsonld' } },
}

function Address({ path }: { path: string }): ReactNode {
  return (
    <a href={path} className="link">
      {path}
    </a>
  )
}

async function Downloads({ run, page }: { run: PublishedRun; page: number }): Promise<ReactNode> {
  const { config, db } = siteContext()
  const [files, signingKey, { runs, total }] = await Promise.all([
    listDownloads(db, run),
    findSigningKey(db, run),
    listRuns(db, sliceOf(page)),
  ])
  return (
    <>
      <div className="grid items-start gap-x-12 lg:grid-cols-2">
        <Section
          id="files"
          title="The latest snapshot"
          aside={
            <Link href={runPath(run.id)} className="link">
              Run {run.id}, {formatDay(run.asOf)}
            </Link>
          }
        >
          <FileTable runId={run.id} files={files} />
          <p className={`mt-3 ${REMARK}`}>
            In a CSV, an empty cell is unknown, a coverage runs from 0 to 1, and a volume is in millionths of
            a USDC. Text that a spreadsheet could run as a formula has an apostrophe before it.
          </p>
        </Section>
        <div className="min-w-0">
          <Section id="verify" title="Recompute it">
            <Recompute runId={run.id} files={files} signingKey={signingKey} site={config.publicUrl} />
          </Section>
          <Section id="catalogue" title="For programs">
            <ul className={`space-y-1 ${REMARK}`}>
              <li>
                <Address path="/data.json" /> is always the latest run's, as is any file under /runs/latest/,
                such as <Address path="/runs/latest/services.csv" />.
              </li>
              <li>
                <Address path="/catalog.jsonld" /> is a DCAT catalogue of every run that can be downloaded.
              </li>
              <li>
                <Address path="/api/v1/runs" /> lists every run.
              </li>
            </ul>
          </Section>
        </div>
      </div>
      <Section id="runs" title="Every run">
        <p className={`mb-2 max-w-3xl ${REMARK}`}>
          {fileRetention(config)} Its ranked table and its signed manifest are kept for good, so a copy that
          you have downloaded can still be checked.
        </p>
        <RunTable runs={runs} />
        <Pager page={page} total={total} hrefOf={(to) => `${withQuery('/data', { page: to })}#runs`} />
      </Section>
    </>
  )
}

export default async function DataPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/data" />
  const run = await findRun(siteContext().db, LATEST)
  return (
    <>
      <Dateline edition={run} />
      <PageHeading title="Downloads">
        Each run publishes a signed snapshot that never changes: every rating, with the probes, payments and
        other evidence that it rests on. Download one, and work the ratings out again yourself.
      </PageHeading>
      {run ? <Downloads run={run} page={query.page} /> : <AwaitingFirstRun />}
    </>
  )
}
