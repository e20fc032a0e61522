import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { CaseList } from '@/components/cases/case-list'
import { BureauSection } from '@/components/dashboard/bureau'
import { Overview } from '@/components/dashboard/overview'
import { RetestSection, RoutesSection } from '@/components/dashboard/routes'
import { SignedOut } from '@/components/dashboard/signed-out'
import {
  CreditSection,
  DisputeSection,
  ProfileSection,
  ReplySection,
  TestWalletsSection,
} from '@/components/dashboard/statements'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { Section } from '@/components/ui/layout'
import { pagersOf } from '@/components/ui/pagers'
import { gives, proofsOf } from '@/lib/accounts/standing'
import { accountIn } from '@/lib/api/accounts/credentials'
import { dashboardPath } from '@/lib/core/paths'
import { listCases } from '@/lib/disputes/read'
import { loadDeclared } from '@/lib/owners/declared'
import { loadEnrolment } from '@/lib/owners/enrolment'
import type { Power } from '@/lib/policy/proofs'
import { latestEdition } from '@/lib/queries/edition'
import { listEndpoints } from '@/lib/queries/endpoints'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { findService } from '@/lib/queries/service'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Manage a service' }

const listPages = z.object({ cases: pageNumber.shape.page, routes: pageNumber.shape.page })

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

export default async function ManageServicePage({ params, searchParams }: Props): Promise<ReactNode> {
  const id = decodeURIComponent((await params).id)
  const bureau = siteBureau()
  const { config, db } = bureau
  const [account, edition] = await Promise.all([accountIn(bureau, await headers()), latestEdition(db)])
  const lookup = await findService(db, edition, id)
  if (lookup.found === 'nothing') notFound()
  if (lookup.found === 'moved') redirect(dashboardPath(lookup.id))
  if (!account) return <SignedOut edition={edition} service={id} />
  const pages = readPageQuery(listPages, await searchParams)
  if (typeof pages === 'string') return <BadAddress problem={pages} back={dashboardPath(id)} />

  const [proofs, cases, routes, declared, enrolment] = await Promise.all([
    proofsOf(db, account.id, id),
    listCases(db, { subjects: [id] }, sliceOf(pages.cases)),
    edition ? listEndpoints(db, edition, id, sliceOf(pages.routes)) : { endpoints: [], total: 0 },
    loadDeclared(db, id),
    loadEnrolment(bureau, id),
  ])
  const standing = { service: id, has: (power: Power) => proofs.some((proof) => gives(proof, power)) }
  const pager = pagersOf(dashboardPath(id), pages)
  return (
    <>
      <Dateline edition={edition} trail={[['Dashboard', dashboardPath()]]}>
        {id}
      </Dateline>
      <Overview id={id} service={lookup.found === 'rated' ? lookup.service : null} proofs={proofs}>
        <Section id="cases" title="Cases">
          {cases.total === 0 && (
            <p className="text-sm text-muted">Nobody has opened a case about this service.</p>
          )}
          <CaseList cases={cases.cases} />
          {pager('cases', cases.total)}
        </Section>
      </Overview>
      <ReplySection standing={standing} />
      <DisputeSection standing={standing} />
      <RetestSection standing={standing} latest={declared.latestRetest} />
      <RoutesSection standing={standing} endpoints={routes.endpoints} pager={pager('routes', routes.total)} />
      <ProfileSection standing={standing} profile={declared.profile} />
      <CreditSection standing={standing} />
      <TestWalletsSection standing={standing} wallets={declared.testWallets} />
      <BureauSection standing={standing} bureau={config.publicUrl} enrolment={enrolment} />
    </>
  )
}
