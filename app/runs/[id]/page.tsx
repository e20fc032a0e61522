import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { cache, type ReactNode } from 'react'
import type { z } from 'zod'
import { FileTable } from '@/components/data/file-table'
import { PastRatingTable, RatingSearch } from '@/components/data/past-ratings'
import { Recompute } from '@/components/data/recompute'
import { RunHeadline } from '@/components/data/run-headline'
import { TierChanges } from '@/components/data/tier-changes'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { RunSources } from '@/components/sources/run-sources'
import { JsonLink } from '@/components/ui/as-json'
import { EmptyState, REMARK, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { fileRetention, keptUntil, listDownloads } from '@/lib/api/runs/downloads'
import { runPath, withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { findNeighbours, findRun, findSigningKey, type PublishedRun } from '@/lib/queries/runs'
import { areRatingsKept, listRunRatings, runFilters } from '@/lib/queries/runs-ratings'
import { siteContext } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

const { page } = pageNumber.shape
/** `page` is that of its ratings, and `changes` that of its changes of tier. */
const pageQuery = runFilters.extend({ page, changes: page })

const load = cache((id: string) => findRun(siteContext().db, id))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const run = await load((await params).id)
  return { title: run ? `Run ${run.id}, ${formatDay(run.asOf)}` : 'No such run' }
}

async function Files({ run }: { run: PublishedRun }): Promise<ReactNode> {
  const { config, db } = siteContext()
  const [files, signingKey] = await Promise.all([listDownloads(db, run), findSigningKey(db, run)])
  const until = keptUntil(run, config)
  if (!until) {
    return (
      <Section id="files" title="Files">
        <p className={`mb-2 max-w-3xl ${REMARK}`}>
          This run's files have expired. {fileRetention(config)}
          {files.length > 0 && ' Its manifest stays, and a copy that was downloaded still verifies.'}
        </p>
        {files.length > 0 && <FileTable runId={run.id} files={files} />}
      </Section>
    )
  }
  return (
    <div className="grid items-start gap-x-12 lg:grid-cols-2">
      <Section id="files" title="Files" aside={`Kept until ${formatDay(until)} at least`}>
        <FileTable runId={run.id} files={files} />
      </Section>
      <Section id="verify" title="Recompute it">
        <Recompute runId={run.id} files={files} signingKey={signingKey} site={config.publicUrl} />
      </Section>
    </div>
  )
}

function RatingsNotKept({ run }: { run: PublishedRun }): ReactNode {
  return (
    <EmptyState title="This run's table was not kept">
      It was published before Assay began to keep each run's ratings and changes of tier.
      {run.isDownloadable && ' Its services.csv has the ratings.'}
    </EmptyState>
  )
}

async function Ratings({
  run,
  query,
}: {
  run: PublishedRun
  query: z.infer<typeof pageQuery>
}): Promise<ReactNode> {
  const { db } = siteContext()
  const [path, day] = [runPath(run.id), formatDay(run.asOf)]
  const { page, changes, ...filters } = query
  const [ranked, changed] = await Promise.all([
    listRunRatings(db, run, filters, sliceOf(page)),
    listRunRatings(db, run, { ...filters, changed: true }, sliceOf(changes)),
  ])
  const isFiltered = Boolean(filters.q || filters.tier)
  return (
    <>
      <Section
        id="ratings"
        title={`As ranked on ${day}`}
        aside={<JsonLink href={withQuery(`/api/v1${path}`, filters)} />}
      >
        <RatingSearch path={path} filters={filters} />
        {ranked.total > 0 ? (
          <PastRatingTable ratings={ranked.ratings} day={day} />
        ) : isFiltered ? (
          <EmptyState title="No service in this run matches">
            Only names and hosts are searched here.{' '}
            <Link href={path} className="link">
              Show all
            </Link>
            .
          </EmptyState>
        ) : (
          <EmptyState title="This run rated no service">No source listed any.</EmptyState>
        )}
        <Pager
          label="Pages of ratings"
          page={page}
          total={ranked.total}
          hrefOf={(to) => `${withQuery(path, { ...filters, page: to })}#ratings`}
        />
      </Section>
      <Section
        id="changes"
        title="Changes of tier"
        aside={`${plural(changed.total, 'service')}${isFiltered ? ' in this search' : ''}`}
      >
        {changed.total === 0 ? (
          <p className={REMARK}>
            No change of tier is recorded {isFiltered ? 'for this search' : 'in this run'}.
          </p>
        ) : (
          <TierChanges ratings={changed.ratings} />
        )}
        <Pager
          label="Pages of changes"
          page={changes}
          total={changed.total}
          hrefOf={(to) => `${withQuery(path, { ...filters, changes: to })}#changes`}
        />
      </Section>
    </>
  )
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const run = await load((await params).id)
  if (!run) notFound()
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={runPath(run.id)} />
  const { db } = siteContext()
  const [edition, neighbours, hasRatings] = await Promise.all([
    latestEdition(db),
    findNeighbours(db, run),
    areRatingsKept(db, run),
  ])
  return (
    <>
      <Dateline edition={edition} trail={[['Downloads', '/data']]}>
        Run {run.id}
      </Dateline>
      <RunHeadline run={run} hasRatings={hasRatings} {...neighbours} />
      {hasRatings ? <Ratings run={run} query={query} /> : <RatingsNotKept run={run} />}
      <Files run={run} />
      <Section id="sources" title="Sources in this run">
        <RunSources summary={run.summary} />
      </Section>
    </>
  )
}
