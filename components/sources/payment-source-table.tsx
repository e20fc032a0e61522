import type { ReactNode } from 'react'
import { PAYMENT_SOURCES } from '@/lib/core/sources'
import { plural } from '@/lib/core/text'
import type { PaymentSummary } from '@/lib/ratings/summary'
import { formatShare, PREDATES_PAYMENTS } from '../demand/format'
import { Figure } from '../ui/layout'
import { SourceCells, SourceHead } from './source-cells'

export function PaymentsUnread(): ReactNode {
  return <p className="text-sm text-muted">{PREDATES_PAYMENTS}</p>
}

export function PaymentSourceTable({ sources }: { sources: PaymentSummary[] }): ReactNode {
  return (
    <table className="ledger">
      <SourceHead figure="Window read" />
      <tbody>
        {sources.map(({ id, status, problem, calls, totals }) => (
          <tr key={id}>
            <SourceCells
              id={id}
              label={PAYMENT_SOURCES[id].label}
              status={status}
              notes={status === 'off' ? [] : [`${plural(calls, 'request')}. ${problem ?? ''}`]}
            />
            <td className="text-right">
              <Figure
                value={totals?.coverage == null ? null : formatShare(totals.coverage)}
                note={totals && plural(totals.wallets, 'wallet')}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
