import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { Organization } from '@/components/reputation/organization'
import { NoReport } from '@/components/reputation/unissued'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { showOrganization } from '@/lib/api/bureau/pages'
import { organizationPath } from '@/lib/core/paths'
import { isServiceId, ownerOf } from '@/lib/protocols/service-id'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ anchor: string }>
  searchParams: SearchParams
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { anchor } = await params
  return { title: isServiceId(anchor) ? `The agents of ${anchor}` : 'Organization' }
}

export default async function OrganizationPage({ params, searchParams }: Props): Promise<ReactNode> {
  const anchor = decodeURIComponent((await params).anchor)
  if (!isServiceId(anchor)) notFound()
  if (ownerOf(anchor) !== anchor) redirect(organizationPath(ownerOf(anchor)))
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={organizationPath(anchor)} />
  const bureau = siteBureau()
  const [edition, issued] = await Promise.all([
    latestEdition(bureau.db),
    showOrganization(bureau, await headers(), anchor),
  ])
  if ('cause' in issued && issued.cause === 'unknown') notFound()
  return (
    <>
      <Dateline edition={edition} trail={[['Reputation', '/rankings']]}>
        Organization
      </Dateline>
      <PageHeading title={`The agents of ${anchor}`}>
        <strong className="font-semibold text-ink">There is no pooled score.</strong> Work is done by one
        agent at a time, and a strong one must not hide a weak one. Before you rely on a member, read its own
        report.
      </PageHeading>
      {'cause' in issued ? <NoReport {...issued} /> : <Organization envelope={issued} page={query.page} />}
    </>
  )
}
