import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ToolAuditSection } from '@/components/audits/tool-audit-section'
import { ListingList } from '@/components/endpoint/listing-list'
import { ProbeList } from '@/components/endpoint/probe-list'
import { describeCategory } from '@/components/service/endpoint-table'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { JsonLink } from '@/components/ui/as-json'
import { uptimeSample } from '@/components/ui/format'
import { EmptyState, Note, PageHeading, Section } from '@/components/ui/layout'
import { Pager } from '@/components/ui/pager'
import { UptimeStrip } from '@/components/ui/uptime-strip'
import { readerOf } from '@/lib/api/audits/reading'
import { listToolAudits } from '@/lib/audits/views/tool-audits'
import { endpointPath, servicePath, withQuery } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { PROTOCOL_LABELS } from '@/lib/core/verdicts'
import { latestEdition } from '@/lib/queries/edition'
import { findEndpoint } from '@/lib/queries/endpoints'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { loadListingProceedings } from '@/lib/queries/listing-proceedings'
import { listProbes } from '@/lib/queries/probes'
import { describePruned, loadPruned } from '@/lib/retention/pruned'
import { siteBureau, siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Endpoint' }

export default async function EndpointPage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}): Promise<ReactNode> {
  const context = siteContext()
  const edition = await latestEdition(context.db)
  const endpoint = edition && (await findEndpoint(context.db, edition, (await params).id))
  if (!edition || !endpoint) notFound()
  const path = endpointPath(endpoint.id)
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={path} />
  const [{ probes, total }, pruned, answered, audits] = await Promise.all([
    listProbes(context, edition, endpoint, sliceOf(query.page)),
    loadPruned(context.db, endpoint.id),
    loadListingProceedings(context.db, [endpoint]),
    listToolAudits(
      readerOf(siteBureau()),
      { service: endpoint.service, endpointId: endpoint.id },
      sliceOf(1),
    ),
  ])
  const { uptime, retiredAt } = endpoint
  return (
    <>
      <Dateline
        edition={edition}
        trail={[
          ['Ratings', '/'],
          [endpoint.service, servicePath(endpoint.service)],
        ]}
      >
        Endpoint
      </Dateline>
      <PageHeading title={<span className="block font-mono text-lg sm:text-xl">{endpoint.url}</span>}>
        {PROTOCOL_LABELS[endpoint.protocol]} endpoint · {describeCategory(endpoint)} ·{' '}
        {uptime.counted > 0 ? `Confirmed in ${uptimeSample(uptime)} counted runs` : 'No run has counted'}
      </PageHeading>
      {retiredAt && (
        <Note>
          Its owner retired this endpoint on {formatDay(retiredAt)}. Its history stays, and still counts.
        </Note>
      )}
      <UptimeStrip outcomes={uptime.recent} className="mt-3 h-6 w-60" />
      <Section id="listings" title="Where it is listed" aside="In the publishers' own words">
        <ListingList listings={answered(endpoint).listings} />
      </Section>
      {endpoint.protocol === 'mcp' && <ToolAuditSection service={endpoint.service} free={audits} />}
      <Section id="probes" title="Probes" aside={<JsonLink href={`/api/v1${path}/probes`} />}>
        {total === 0 && (
          <EmptyState title="Not probed yet">
            It was listed after the last run had planned its probes.
          </EmptyState>
        )}
        <ProbeList probes={probes} />
        <Pager page={query.page} total={total} hrefOf={(page) => `${withQuery(path, { page })}#probes`} />
        {pruned && <Note>{describePruned(pruned)}</Note>}
      </Section>
    </>
  )
}
