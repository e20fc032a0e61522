import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { NoMatches } from '@/components/table/no-matches'
import { TierBoard } from '@/components/tiers/board'
import { BoardForm } from '@/components/tiers/filters'
import { PageHeading } from '@/components/ui/layout'
import { RulesLink } from '@/components/ui/rule'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { serviceFilters } from '@/lib/queries/filters'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { loadTierBoard } from '@/lib/queries/tiers'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Tiers' }

const pageQuery = serviceFilters.pick({ protocol: true, category: true })

async function Board({ edition, query }: { edition: Edition; query: object }): Promise<ReactNode> {
  const filters = readPageQuery(pageQuery, query)
  if (typeof filters === 'string') return <BadAddress isInline problem={filters} back="/tiers" />
  const groups = await loadTierBoard(siteContext().db, edition, filters)
  return (
    <>
      <BoardForm filters={filters} />
      {groups.some(({ count }) => count > 0) ? (
        <TierBoard groups={groups} filters={filters} />
      ) : (
        <NoMatches path="/tiers" filters={filters} indexSize={edition.summary.services} />
      )}
    </>
  )
}

export default async function TiersPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const edition = await latestEdition(siteContext().db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Tiers">
        A tier is a <RulesLink id="tiers">checklist</RulesLink>, applied every night. Within a tier, services
        are in order of trust score.
      </PageHeading>
      {edition ? <Board edition={edition} query={await searchParams} /> : <AwaitingFirstRun />}
    </>
  )
}
