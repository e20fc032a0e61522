import type { ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { CompareForm } from '@/components/table/compare-form'
import { FilterForm } from '@/components/table/filter-form'
import { NoMatches } from '@/components/table/no-matches'
import { ReadingNote } from '@/components/table/search-notes'
import { ServiceTable } from '@/components/table/service-table'
import { TierTabs } from '@/components/table/tier-tabs'
import { PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { StripLegend } from '@/components/ui/uptime-strip'
import { withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { searchText, serviceFilters } from '@/lib/queries/filters'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { searchServices } from '@/lib/queries/search'
import { listServices } from '@/lib/queries/services'
import { countUnprobed } from '@/lib/queries/unprobed'
import { siteContext } from '@/lib/runs/site-context'
import { COMPARISON } from '@/lib/scoring/comparison/rules'

const pageQuery = serviceFilters.extend({ ...pageNumber.shape, q: searchText.optional() })

async function Results({
  edition,
  searchParams,
}: {
  edition: Edition
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress isInline problem={query} back="/" />
  const { db } = siteContext()
  const { page, ...filters } = query
  const { q } = filters
  // Those listings are searched word for word, which takes a shorter query.
  const literal = serviceFilters.shape.q.safeParse(q).data
  const [found, unprobed] = await Promise.all([
    q ? searchServices(db, edition, { ...filters, q }, sliceOf(page)) : null,
    literal ? countUnprobed(db, edition, literal) : 0,
  ])
  const { services, total, tiers } = found ?? (await listServices(db, edition, filters, sliceOf(page)))
  return (
    <>
      <FilterForm path="/" filters={filters} last="sort" />
      {found && <ReadingNote results={found} />}
      <TierTabs path="/" filters={filters} counts={tiers} />
      <CompareForm shown={services.map(({ id }) => id)}>
        {total === 0 ? (
          <NoMatches path="/" filters={filters} indexSize={edition.summary.services} />
        ) : (
          <ServiceTable services={services} filters={filters} />
        )}
      </CompareForm>
      <Pager page={page} total={total} hrefOf={(to) => withQuery('/', { ...filters, page: to })} />
      {unprobed > 0 && (
        <p className="mt-3 text-sm">
          Also matching, but unrated:{' '}
          <Link href={`${withQuery('/sources', { q: filters.q })}#unprobed`} className="link">
            {plural(unprobed, 'listing')} with nothing to probe
          </Link>
          .
        </p>
      )}
      {total > 0 && (
        <p className="mt-3 text-xs text-muted">
          <StripLegend /> Tick up to {COMPARISON.maxServices} services to compare them.
        </p>
      )}
    </>
  )
}

export default async function RatingsPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const edition = await latestEdition(siteContext().db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Which agent services can you rely on?">
        {edition &&
          `${plural(edition.summary.services, 'service')} with ${plural(edition.summary.endpoints, 'endpoint')}: `}
        MCP servers, A2A agents and x402 endpoints, probed every night.
      </PageHeading>
      {edition ? <Results edition={edition} searchParams={searchParams} /> : <AwaitingFirstRun />}
    </>
  )
}
