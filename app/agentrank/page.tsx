import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { MAX_SCORE, PREDATES_SCORECARDS } from '@/components/scorecard/format'
import { Leaderboard, LeaderboardKey } from '@/components/scorecard/leaderboard'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { FilterForm } from '@/components/table/filter-form'
import { NoMatches } from '@/components/table/no-matches'
import { ReadingNote } from '@/components/table/search-notes'
import { TierTabs } from '@/components/table/tier-tabs'
import { AsJson } from '@/components/ui/as-json'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Pager } from '@/components/ui/pager'
import { Rule } from '@/components/ui/rule'
import { withQuery } from '@/lib/core/paths'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { listFilters, searchText } from '@/lib/queries/filters'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { searchLeaders } from '@/lib/queries/search'
import { listLeaders } from '@/lib/queries/services'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'AgentRank' }

const PATH = '/agentrank'

const pageQuery = listFilters
  .omit({ sort: true, order: true })
  .extend({ ...pageNumber.shape, q: searchText.optional() })

interface Props {
  searchParams: SearchParams
}

async function Results({ edition, searchParams }: Props & { edition: Edition }): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress isInline problem={query} back={PATH} />
  if (!edition.summary.scorecardVersion)
    return <EmptyState title="No scorecards yet">{PREDATES_SCORECARDS}</EmptyState>
  const { page, ...filters } = query
  const { db } = siteContext()
  const { q } = filters
  const found = q ? await searchLeaders(db, edition, { ...filters, q }, sliceOf(page)) : null
  const { services, total, tiers } = found ?? (await listLeaders(db, edition, filters, sliceOf(page)))
  return (
    <>
      <FilterForm path={PATH} filters={filters} last="minCoverage" />
      {found && <ReadingNote results={found} />}
      <TierTabs path={PATH} filters={filters} counts={tiers} />
      {total === 0 ? (
        <NoMatches path={PATH} filters={filters} indexSize={edition.summary.services} />
      ) : (
        <Leaderboard services={services} />
      )}
      <Pager page={page} total={total} hrefOf={(to) => withQuery(PATH, { ...filters, page: to })} />
      {total > 0 && <LeaderboardKey />}
      <AsJson
        href={withQuery(q ? '/api/v1/search' : '/api/v1/services', { ...filters, sort: 'agentRank' })}
      />
    </>
  )
}

export default async function AgentRankPage({ searchParams }: Props): Promise<ReactNode> {
  const edition = await latestEdition(siteContext().db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="How do agent services compare?">
        <Rule id="agentrank">AgentRank</Rule> weighs ten sub-scores into one, out of {MAX_SCORE}. What was not
        measured adds nothing, so each score comes with the share that was, and with its ceiling: the most
        that the rest could make it.
      </PageHeading>
      {edition ? <Results edition={edition} searchParams={searchParams} /> : <AwaitingFirstRun />}
    </>
  )
}
