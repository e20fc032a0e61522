import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { ComplaintForm } from '@/components/cases/open-forms'
import { CaseRules } from '@/components/cases/rules'
import { PayerSignIn } from '@/components/reviews/payer-sign-in'
import { TestWallet } from '@/components/sandbox/test-wallet'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { accountIn } from '@/lib/api/accounts/credentials'
import { asRefusal } from '@/lib/core/errors'
import { complaintPath, servicePath } from '@/lib/core/paths'
import { requireOutsider } from '@/lib/disputes/complaints'
import { DEMAND } from '@/lib/graph/rules'
import { latestEdition } from '@/lib/queries/edition'
import { listPurchases } from '@/lib/reviews/purchase'
import { siteBureau } from '@/lib/runs/site-context'
import { type SubjectProps, subjectOf } from '../subject'

export const metadata: Metadata = { title: 'Complain' }

async function Desk({ service }: { service: string }): Promise<ReactNode> {
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  if (!account)
    return (
      <PayerSignIn>First sign in with the wallet that paid, so that we can find its payments.</PayerSignIn>
    )
  const refusal = await requireOutsider(bureau.db, account, service).catch(asRefusal)
  if (refusal)
    return <PayerSignIn>{refusal.message} A buyer signs in here with the wallet that paid.</PayerSignIn>
  const payments = await listPurchases(bureau, account, service)
  return (
    <>
      {payments.length === 0 && (
        <PayerSignIn>
          We have seen no payment to this service from your wallets. A new one appears after the next nightly
          run. If another wallet paid, sign in with that.
        </PayerSignIn>
      )}
      <ComplaintForm subject={service} payments={payments} />
    </>
  )
}

export default async function ComplainPage(props: SubjectProps): Promise<ReactNode> {
  const service = await subjectOf(props, complaintPath)
  const { config, db } = siteBureau()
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
        <div className="min-w-0 space-y-6">
          {config.mode === 'sandbox' && <TestWallet service={service} />}
          <CaseRules kind="complaint" />
        </div>
      </div>
    </>
  )
}
