import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { AuditTable } from '@/components/audits/audit-table'
import { CaseList } from '@/components/cases/case-list'
import { ProofList } from '@/components/claims/proof-list'
import { AccountSection } from '@/components/dashboard/account'
import { ClaimedServices } from '@/components/dashboard/claimed-services'
import { SignedOut } from '@/components/dashboard/signed-out'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { pagersOf } from '@/components/ui/pagers'
import { WebhookList } from '@/components/webhooks/webhook-list'
import { accountIn } from '@/lib/api/accounts/credentials'
import { readerOf } from '@/lib/api/audits/reading'
import { listAudits } from '@/lib/audits/views/list'
import { claimPath, dashboardPath, webhooksPath } from '@/lib/core/paths'
import {
  listClaimedServices,
  listOwnCases,
  listRepositories,
  listUnprovenClaims,
  loadHolder,
} from '@/lib/queries/dashboard'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'
import { listWebhooks } from '@/lib/webhooks/read'

export const metadata: Metadata = { title: 'Dashboard' }

const { page } = pageNumber.shape
const listPages = z.object({ services: page, claims: page, repositories: page, audits: page, cases: page })

export default async function DashboardPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  const { db } = bureau
  const [account, edition] = await Promise.all([accountIn(bureau, await headers()), latestEdition(db)])
  if (!account) return <SignedOut edition={edition} />
  const pages = readPageQuery(listPages, await searchParams)
  if (typeof pages === 'string') return <BadAddress problem={pages} back={dashboardPath()} />

  const holder = await loadHolder(db, account.id)
  const [held, claims, repositories, audits, cases, webhooks] = await Promise.all([
    listClaimedServices(db, edition, holder, sliceOf(pages.services)),
    listUnprovenClaims(db, account.id, sliceOf(pages.claims)),
    listRepositories(db, account.id, sliceOf(pages.repositories)),
    listAudits(readerOf(bureau, account), { subjects: holder.subjects }, sliceOf(pages.audits), {
      previewsFirst: true,
    }),
    listOwnCases(db, holder, sliceOf(pages.cases), bureau.now()),
    listWebhooks(bureau, account.id),
  ])
  const pager = pagersOf(dashboardPath(), pages)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Dashboard">
        What you have proven, what each service needs for its next tier, and what you follow.{' '}
        {account.reviewerName && (
          <Link href="/queue" className="link">
            Go to the reviewers' queue
          </Link>
        )}
      </PageHeading>
      <Section
        id="services"
        title="Your services"
        aside={
          <Link href={claimPath()} className="link">
            Claim a service
          </Link>
        }
      >
        {held.total === 0 && (
          <EmptyState title="You hold no verified claim to a service">
            Prove a service's domain or its wallet, and it appears here.
          </EmptyState>
        )}
        <ClaimedServices services={held.services} />
        {pager('services', held.total)}
      </Section>
      {claims.total > 0 && (
        <Section
          id="claims"
          title="Pending and lapsed claims"
          aside="They give no powers until they are proven."
        >
          <ProofList proofs={claims.proofs} isOwn />
          {pager('claims', claims.total)}
        </Section>
      )}
      {repositories.total > 0 && (
        <Section id="repositories" title="Your repositories">
          <ProofList proofs={repositories.proofs} isOwn />
          {pager('repositories', repositories.total)}
        </Section>
      )}
      {audits.total > 0 && (
        <Section
          id="audits"
          title="Audits of what you have proven"
          aside="Those that are not public yet come first."
        >
          <AuditTable audits={audits.audits} />
          {pager('audits', audits.total)}
        </Section>
      )}
      <Section id="cases" title="Your cases">
        {cases.total === 0 && (
          <p className="text-sm text-muted">
            You have opened no case, and there is none about what you hold.
          </p>
        )}
        <CaseList cases={cases.cases} />
        {pager('cases', cases.total)}
      </Section>
      <Section
        id="webhooks"
        title="Your webhooks"
        aside={
          <Link href={webhooksPath()} className="link">
            Make a webhook
          </Link>
        }
      >
        {webhooks.length === 0 && (
          <p className="text-sm text-muted">
            You have none. A webhook tells your server when a service changes, whether or not it is yours.
          </p>
        )}
        <WebhookList webhooks={webhooks} />
      </Section>
      <AccountSection account={account} />
    </>
  )
}
