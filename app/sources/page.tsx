import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { LookupSourceTable } from '@/components/sources/lookup-source-table'
import { PaymentSourceTable, PaymentsUnread } from '@/components/sources/payment-source-table'
import { SourceTable } from '@/components/sources/source-table'
import { UnprobedList } from '@/components/sources/unprobed-list'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { RulesLink } from '@/components/ui/rule'
import { withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { latestEdition } from '@/lib/queries/edition'
import { serviceFilters } from '@/lib/queries/filters'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { listUnprobed } from '@/lib/queries/unprobed'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Sources' }

const pageQuery = pageNumber.extend({ q: serviceFilters.shape.q })

export default async function SourcesPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/sources" />
  const { db } = siteContext()
  const [edition, { listings, total }] = await Promise.all([
    latestEdition(db),
    listUnprobed(db, query.q, sliceOf(query.page)),
  ])
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Sources">
        We list services whether or not they ask. A source that fails, or that we read only in part, delists
        nothing.
      </PageHeading>
      {edition ? (
        <>
          <Section id="last-run" title="In the last run">
            <SourceTable sources={edition.summary.sources} />
            <p className="mt-3 text-sm">
              Left unprobed because robots.txt asks:{' '}
              <Link href="/ecosystem#robots" className="link">
                {plural(edition.summary.robotsBlockedHosts, 'host')}
              </Link>
              . Such hosts stay in the index.
            </p>
          </Section>
          <Section id="payments" title="Payments" aside={<RulesLink id="demand-coverage" />}>
            {edition.summary.payments ? (
              <PaymentSourceTable sources={edition.summary.payments} />
            ) : (
              <PaymentsUnread />
            )}
          </Section>
          {edition.summary.lookups && (
            <Section id="lookups" title="Domains and repositories">
              <LookupSourceTable sources={edition.summary.lookups} />
              <p className="mt-3 text-sm">
                The scorecard takes a domain's age, a licence and the latest release from these. When one
                fails, its earlier answers stand.
              </p>
            </Section>
          )}
          <Section id="unprobed" title="Listings with nothing to probe" aside={plural(total, 'listing')}>
            <UnprobedList listings={listings} query={query.q} />
            <Pager
              page={query.page}
              total={total}
              hrefOf={(page) => `${withQuery('/sources', { q: query.q, page })}#unprobed`}
            />
          </Section>
        </>
      ) : (
        <AwaitingFirstRun />
      )}
    </>
  )
}
