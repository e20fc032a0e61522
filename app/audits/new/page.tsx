import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { exactUsdc } from '@/components/orders/format'
import { OrderForm } from '@/components/orders/order-form'
import { RecentOrders } from '@/components/orders/recent-orders'
import { Terms } from '@/components/orders/terms'
import { SampleRepositories } from '@/components/sandbox/sample-repositories'
import { Dateline } from '@/components/shell/dateline'
import { Code, EmptyState, PageHeading } from '@/components/ui/layout'
import { CONTENT_LIMITS } from '@/lib/analyser/intake/limits'
import type { Config } from '@/lib/core/config'
import { isCheckoutOn } from '@/lib/orders/treasuries'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Commission an audit' }

interface Props {
  searchParams: Promise<{ source?: string | string[] }>
}

function describeOffer({ auditPrice, baseTreasury, solanaTreasury }: Config): string {
  const networks = [baseTreasury && 'Base', solanaTreasury && 'Solana'].filter(Boolean).join(' or ')
  return `${exactUsdc(auditPrice)}, on ${networks}, with no account. We fetch the content and pin it by its hash first, so you see exactly what will be audited before you pay.`
}

export default async function NewAuditPage({ searchParams }: Props): Promise<ReactNode> {
  const { config, db } = siteContext()
  const [source = ''] = [(await searchParams).source].flat()
  const isOn = isCheckoutOn(config)
  return (
    <>
      <Dateline edition={await latestEdition(db)} trail={[['Audits', '/audits']]}>
        New
      </Dateline>
      <PageHeading title="Commission an audit">{isOn && describeOffer(config)}</PageHeading>
      {isOn ? (
        <div className="mt-8 grid gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
          <div className="min-w-0 space-y-8">
            <OrderForm key={source} source={source} uploadMib={CONTENT_LIMITS.uploadBytes / 2 ** 20} />
            <RecentOrders />
            {config.mode === 'sandbox' && <SampleRepositories />}
          </div>
          <div className="min-w-0 space-y-3">
            <Terms />
            <p className="border-t border-rule pt-3 text-sm leading-relaxed text-muted">
              To check something in private first, run the same analysis on your own machine, free:
            </p>
            <Code>assay audit PATH</Code>
          </div>
        </div>
      ) : (
        <EmptyState title="Checkout is off">
          This instance has no treasury, so it takes no payments.{' '}
          <code className="font-mono">assay audit PATH</code> runs the same analysis on your own machine,
          free.
        </EmptyState>
      )}
    </>
  )
}
