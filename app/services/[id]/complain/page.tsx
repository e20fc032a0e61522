import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { ComplaintForm } from '@/components/cases/open-forms'
import { CaseRules } from '@/components/cases/rules'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { accountIn } from '@/lib/api/accounts/credentials'
import { Refusal } from '@/lib/core/errors'
import { complaintPath, servicePath, signInPath } from '@/lib/core/paths'
import { requireOutsider } from '@/lib/disputes/complaints'
import { DEMAND } from '@/lib/graph/rules'
import { latestEdition } from '@/lib/queries/edition'
import { asRefusal } from '@/lib/reputation/evidence/refused-items'
import { requireSubject } from '@/lib/reputation/known'
import { listPurchases } from '@/lib/reviews/purchase'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Complain' }

function NeedsPayer({ service, children }: { service: string; children: ReactNode }): ReactNode {
  return (
    <p className="rounded-sm bg-wash px-3 py-2.5 text-sm leading-relaxed wrap-anywhere">
      {children}{' '}
      <Link href={signInPath(complaintPath(service))} className="link">
        Sign in with the wallet that paid
      </Link>
      .
    </p>
  )
}

async function Desk({ service }: { service: string }): Promise<ReactNode> {
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  if (!account) return <NeedsPayer service={service}>We first need to find your payment.</NeedsPayer>
  const refusal = await requireOutsider(bureau.db, account, service).catch(asRefusal)
  if (refusal) return <NeedsPayer service={service}>{refusal.message}</NeedsPayer>
  const payments = await listPurchases(bureau, account, service)
  return (
    <>
      {payments.length === 0 && (
        <NeedsPayer service={service}>
          We have seen no payment to this service from your wallets. A new one appears after the next nightly
          run.
        </NeedsPayer>
      )}
      <ComplaintForm subject={service} payments={payments} />
    </>
  )
}

export default async function ComplainPage({
  params,
}: {
  params: Promise<{ id: string }>
}): Promise<ReactNode> {
  const id = decodeURIComponent((await params).id)
  const { db } = siteBureau()
  const service = await requireSubject(db, id).catch(asRefusal)
  if (service instanceof Refusal) notFound()
  if (service !== id) redirect(complaintPath(service))
  return (
    <>
      <Dateline edition={await latestEdition(db)}>
        <Link href={servicePath(service)} className="link">
          {service}
        </Link>{' '}
        / Complain
      </Dateline>
      <PageHeading title={`Complain about ${service}`}>
        A complaint rests on one x402 payment of yours, from the last {DEMAND.historyDays} days.
      </PageHeading>
      <div className="mt-8 grid items-start gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        <div className="min-w-0 space-y-4">
          <Desk service={service} />
        </div>
        <CaseRules kind="complaint" />
      </div>
    </>
  )
}
