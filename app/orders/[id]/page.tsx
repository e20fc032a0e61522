import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { nameOfSource } from '@/components/orders/format'
import { LiveOrder } from '@/components/orders/live-order'
import { Pinned } from '@/components/orders/pinned'
import { Terms } from '@/components/orders/terms'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading, Section } from '@/components/ui/layout'
import { presentOrder } from '@/lib/api/orders/present'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { formatTime } from '@/lib/core/time'
import { requireOrder } from '@/lib/orders/records'
import { latestEdition } from '@/lib/queries/edition'
import { siteBureau } from '@/lib/runs/site-context'

// Whoever has the address can see the order.
export const metadata: Metadata = { title: 'Your order', robots: { index: false }, referrer: 'same-origin' }

export default async function OrderPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const bureau = siteBureau()
  const found = await requireOrder(bureau.db, (await params).id).catch(asRefusal)
  if (found instanceof Refusal) notFound()
  const order = presentOrder(bureau, found)
  return (
    <>
      <Dateline edition={await latestEdition(bureau.db)} trail={[['Audits', '/audits']]}>
        Order of {formatTime(order.createdAt)}
      </Dateline>
      <PageHeading title={`Audit of ${nameOfSource(order.source)}`} />
      <LiveOrder first={order} isSandbox={bureau.config.mode === 'sandbox'}>
        <Section id="pinned" title="What is pinned" aside="Exactly this is audited">
          <Pinned order={order} />
        </Section>
        <Section id="terms" title="Terms">
          <Terms />
        </Section>
      </LiveOrder>
    </>
  )
}
