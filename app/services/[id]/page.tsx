import type { Metadata } from 'next'
import { notFound, redirect } from 'next/navigation'
import { cache, type ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { previewOf } from '@/lib/api/previews/metadata'
import { servicePath } from '@/lib/core/paths'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { findService, type ServiceLookup } from '@/lib/queries/service'
import { siteContext } from '@/lib/runs/site-context'
import { TIER_LABELS } from '@/lib/scoring/rules'
import { addressOf, pageQuery } from './load'
import { RatedService } from './rated'

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

const load = cache(async (id: string): Promise<{ edition: Edition | null; lookup: ServiceLookup }> => {
  const { db } = siteContext()
  const edition = await latestEdition(db)
  return { edition, lookup: await findService(db, edition, id) }
})

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  // Next decodes the params it gives here, and leaves those it gives the page encoded.
  const { id } = await params
  const { edition, lookup } = await load(id)
  if (lookup.found !== 'rated' || !edition)
    return { title: lookup.found === 'nothing' ? 'No such service' : id }
  const { service } = lookup
  return { title: `${service.name}: ${TIER_LABELS[service.tier]}`, ...previewOf(service, edition) }
}

export default async function ServicePage({ params, searchParams }: Props): Promise<ReactNode> {
  const id = decodeURIComponent((await params).id)
  const { edition, lookup } = await load(id)
  if (lookup.found === 'nothing') notFound()
  const query = readPageQuery(pageQuery, await searchParams)
  if (lookup.found === 'moved')
    redirect(typeof query === 'string' ? servicePath(lookup.id) : addressOf(lookup.id, query))
  const dateline = (
    <Dateline edition={edition} trail={[['Ratings', '/']]}>
      {id}
    </Dateline>
  )
  if (lookup.found === 'waiting' || !edition) {
    return (
      <>
        {dateline}
        <PageHeading title={id} />
        <EmptyState title="Listed, and not rated yet">
          The next nightly run, at 03:30 UTC, will probe this service and fill this page.
        </EmptyState>
      </>
    )
  }

  if (typeof query === 'string') return <BadAddress problem={query} back={servicePath(id)} />
  return (
    <>
      {dateline}
      <RatedService edition={edition} service={lookup.service} query={query} />
    </>
  )
}
