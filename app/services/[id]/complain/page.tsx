import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ComplaintForm } from '@/components/cases/open-forms'
import { CaseRules } from '@/components/cases/rules'
import { PayerSignIn } from '@/components/reviews/payer-sign-in'
import { TestWallet } from '@/components/sandbox/test-wallet'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { complaintPath, servicePath } from '@/lib/core/paths'
import { requireOutsider } from '@/lib/disputes/complaints'
import { DEMAND } from '@/lib/graph/rules'
import { latestEdition } from '@/lib/queries/edition'
import type { BuyerPayment } from '@/lib/reviews/purchase'
import { siteBureau } from '@/lib/runs/site-context'
import { BuyerDesk } from '../buyer-desk'
import { type SubjectProps, subjectOf } from '../subject'

export const metadata: Metadata = { title: 'Complain' }

function Desk({ service, payments }: { service: string; payments: BuyerPayment[] }): ReactNode {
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
      <Dateline edition={await latestEdition(db)} trail={[[service, servicePath(service)]]}>
        Complain
      </Dateline>
      <PageHeading title={`Complain about ${service}`}>
        A complaint rests on one x402 payment of yours, from the last {DEMAND.historyDays} days.
      </PageHeading>
      <div className="mt-8 grid items-start gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        <div className="min-w-0 space-y-4">
          <BuyerDesk service={service} bar={requireOutsider}>
            {(payments) => <Desk service={service} payments={payments} />}
          </BuyerDesk>
        </div>
        <div className="min-w-0 space-y-6">
          {config.mode === 'sandbox' && <TestWallet service={service} />}
          <CaseRules kind="complaint" />
        </div>
      </div>
    </>
  )
}
