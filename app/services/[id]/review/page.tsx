import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { PayerSignIn } from '@/components/reviews/payer-sign-in'
import { ReviewForm } from '@/components/reviews/review-form'
import { ReviewRules } from '@/components/reviews/rules'
import { TestWallet } from '@/components/sandbox/test-wallet'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { reviewPath, servicePath } from '@/lib/core/paths'
import { DEMAND } from '@/lib/graph/rules'
import { latestEdition } from '@/lib/queries/edition'
import { ownersBar } from '@/lib/reviews/post'
import type { BuyerPayment } from '@/lib/reviews/purchase'
import { siteBureau } from '@/lib/runs/site-context'
import { BuyerDesk } from '../buyer-desk'
import { type SubjectProps, subjectOf } from '../subject'

export const metadata: Metadata = { title: 'Review' }

function Desk({ service, payments }: { service: string; payments: BuyerPayment[] }): ReactNode {
  if (payments.length > 0)
    return <ReviewForm site={siteBureau().config.publicUrl} service={service} payments={payments} />
  return (
    <PayerSignIn>
      We have seen no payment of the last {DEMAND.historyDays} days from your wallets to this service, at a
      price that it quoted. Payments are read each night, so a new one appears after the next run. If another
      wallet paid, sign in with that.
    </PayerSignIn>
  )
}

export default async function ReviewPage(props: SubjectProps): Promise<ReactNode> {
  const service = await subjectOf(props, reviewPath)
  const { config, db } = siteBureau()
  return (
    <>
      <Dateline edition={await latestEdition(db)} trail={[[service, `${servicePath(service)}#reviews`]]}>
        Review
      </Dateline>
      <PageHeading title={`Review ${service}`}>
        The wallet that paid signs your review. That costs nothing and moves no money.
      </PageHeading>
      <div className="mt-8 grid items-start gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        <div className="min-w-0">
          <BuyerDesk service={service} bar={ownersBar}>
            {(payments) => <Desk service={service} payments={payments} />}
          </BuyerDesk>
        </div>
        <div className="min-w-0 space-y-6">
          {config.mode === 'sandbox' && <TestWallet service={service} />}
          <ReviewRules />
        </div>
      </div>
    </>
  )
}
