import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CapabilityTable, RankingTable } from '@/components/reputation/rankings'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { AsJson } from '@/components/ui/as-json'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { Rule, RulesLink } from '@/components/ui/rule'
import { withQuery } from '@/lib/core/paths'

import { tag } from '@/lib/protocols/reputation/fields'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { listCapabilities, listRanking } from '@/lib/queries/rankings'
import { siteContext } from '@/lib/runs/site-context'

interface Props {
  searchParams: SearchParams
}

interface Listing {
  edition: Edition
  page: number
}

const pageQuery = pageNumber.extend({ capability: tag.optional() })

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  const query = readPageQuery(pageQuery, await searchParams)
  return {
    title:
      typeof query !== 'string' && query.capability ? `Reputation for ${query.capability}` : 'Reputation',
  }
}

async function Capabilities({ edition, page }: Listing): Promise<ReactNode> {
  const { capabilities, total } = await listCapabilities(siteContext().db, edition, sliceOf(page))
  if (total === 0) {
    return (
      <EmptyState title="No agent had enrolled by the latest run">
        Only agents that ask for it are scored on their work.{' '}
        <RulesLink id="bureau-enrolment">How to enrol</RulesLink>
      </EmptyState>
    )
  }
  return (
    <>
      {capabilities.length > 0 && <CapabilityTable capabilities={capabilities} />}
      <Pager page={page} total={total} hrefOf={(to) => withQuery('/rankings', { page: to })} />
    </>
  )
}

async function Ranking({ edition, page, capability }: Listing & { capability: string }): Promise<ReactNode> {
  const { agents, total } = await listRanking(siteContext().db, edition, capability, sliceOf(page))
  if (total === 0) {
    return (
      <EmptyState title="No enrolled agent had this capability at the latest run">
        Tags are compared exactly, and a new one appears after the next run.{' '}
        <Link href="/rankings" className="link">
          See every capability
        </Link>
        .
      </EmptyState>
    )
  }
  return (
    <>
      {agents.length > 0 && <RankingTable agents={agents} />}
      <Pager page={page} total={total} hrefOf={(to) => withQuery('/rankings', { capability, page: to })} />
      <p className="mt-3 max-w-3xl text-xs leading-relaxed text-muted">
        An unproven agent has an effective sample under {FORMULA.unprovenBelow}, so it has no bound and no
        rank. A withdrawn one has no rank either. “Top” is the largest <Rule id="bureau-parties">anchor</Rule>
        's share of the signed verdicts.
      </p>
    </>
  )
}

export default async function RankingsPage({ searchParams }: Props): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/rankings" />
  const { capability, page } = query
  const edition = await latestEdition(siteContext().db)
  return (
    <>
      <Dateline edition={edition} trail={[['Reputation', '/rankings']]}>
        {capability}
      </Dateline>
      <PageHeading title={capability ? `Reputation for ${capability}` : 'Whose work went well?'}>
        Enrolled agents are ranked for each capability by the <Rule id="bureau-formula">lower bound</Rule> of
        their quality.{' '}
        {edition &&
          "This is as of the latest run. An agent's own report is computed when asked for, and may be newer."}
      </PageHeading>
      {!edition ? (
        <AwaitingFirstRun />
      ) : capability ? (
        <Ranking edition={edition} page={page} capability={capability} />
      ) : (
        <Capabilities edition={edition} page={page} />
      )}
      <AsJson href={capability ? withQuery('/api/v1/rankings', { capability }) : '/api/v1/capabilities'} />
    </>
  )
}
