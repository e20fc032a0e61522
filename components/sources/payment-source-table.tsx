import type { ReactNode } from 'react'
import { PAYMENT_SOURCES } from '@/lib/core/sources'
import { plural } from '@/lib/core/text'
import type { PaymentSummary } from '@/lib/ratings/summary'
import { PREDATES_PAYMENTS } from '../demand/format'
import { formatShare } from '../ui/format'
import { Figure } from '../ui/layout'
import { requestNotes, SourceCells, SourceHead } from './source-cells'

export function PaymentsUnread(): ReactNode {
  return <p className="text-sm text-muted">{PREDATES_PAYMENTS}</p>
}

export function PaymentSourceTable({ sources }: { sources: PaymentSummary[] }): ReactNode {
  return (
    <table className="ledger">
      <SourceHead figure="Window read" />
      <tbody>
        {sources.map((source) => {
          const { id, status, totals } = source
          return (
            <tr key={id}>
              <SourceCells
                id={id}
                label={PAYMENT_SOURCES[id].label}
                status={status}
                notes={requestNotes(source)}
              />
              <td className="text-right">
                <Figure
                  value={totals?.coverage == null ? null : formatShare(totals.coverage)}
                  note={totals && plural(totals.wallets, 'wallet')}
                />
              </td>
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
