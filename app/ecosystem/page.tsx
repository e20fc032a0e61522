import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import type { z } from 'zod'
import { Counts } from '@/components/ecosystem/counts'
import { NetworkDemand } from '@/components/ecosystem/network'
import { Overview } from '@/components/ecosystem/overview'
import { BlockedHosts, PriceDrift } from '@/components/ecosystem/probing'
import { TopWallets } from '@/components/ecosystem/top-wallets'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { PaymentsUnread } from '@/components/sources/payment-source-table'
import { RunSources } from '@/components/sources/run-sources'
import { AsJson } from '@/components/ui/as-json'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { RulesLink } from '@/components/ui/rule'
import { readEcosystem } from '@/lib/queries/ecosystem'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { readEcosystemTrends } from '@/lib/queries/history'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { trendQuery } from '@/lib/queries/trends-runs'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Ecosystem' }

const pageQuery = pageNumber.extend(trendQuery.shape)

async function Survey({
  edition,
  page,
  window,
}: { edition: Edition } & z.infer<typeof pageQuery>): Promise<ReactNode> {
  const { db } = siteContext()
  const [{ networks, topWallets, blockedHosts }, trends] = await Promise.all([
    readEcosystem(db, edition),
    readEcosystemTrends(db, edition, window),
  ])
  const { summary } = edition
  const { offset, limit } = sliceOf(page)
  return (
    <>
      <Overview summary={summary} />
      {!summary.payments && (
        <Section id="demand" title="Demand" aside={<RulesLink id="demand" />}>
          <PaymentsUnread />
        </Section>
      )}
      {networks.map((source) => (
        <NetworkDemand key={source.id} source={source} />
      ))}
      {networks.some(({ totals }) => totals?.coverage) && <TopWallets wallets={topWallets} />}
      <Counts trends={trends} />
      <div className="grid gap-x-12 lg:grid-cols-2">
        <PriceDrift prices={summary.prices} />
        <BlockedHosts
          hosts={blockedHosts.slice(offset, offset + limit)}
          page={page}
          total={blockedHosts.length}
        />
      </div>
      <Section
        id="sources"
        title="Each source's health"
        aside={
          <Link href="/sources" className="link">
            In detail
          </Link>
        }
      >
        <RunSources summary={summary} />
      </Section>
      <AsJson href="/api/v1/ecosystem" />
    </>
  )
}

export default async function EcosystemPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/ecosystem" />
  const edition = await latestEdition(siteContext().db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Ecosystem">
        What the indexed services were paid, and how much of it is left once money that is not from
        independent payers is taken out. These are counts of what we read, and not a measure of the whole
        market.
      </PageHeading>
      {edition ? <Survey edition={edition} {...query} /> : <AwaitingFirstRun />}
    </>
  )
}
