import type { ReactNode } from 'react'
import type { RunSummary } from '@/lib/ratings/summary'
import { LookupSourceTable } from './lookup-source-table'
import { PaymentSourceTable } from './payment-source-table'
import { SourceTable } from './source-table'

export function RunSources({ summary: { sources, payments, lookups } }: { summary: RunSummary }): ReactNode {
  return (
    <div className="grid items-start gap-x-12 gap-y-6 lg:grid-cols-2">
      <SourceTable sources={sources} isBrief />
      <div className="space-y-6">
        {payments && <PaymentSourceTable sources={payments} />}
        {lookups && <LookupSourceTable sources={lookups} />}
      </div>
    </div>
  )
}
