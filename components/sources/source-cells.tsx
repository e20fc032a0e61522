import type { ReactNode } from 'react'
import type { ListingSource, LookupSource, PaymentSource } from '@/lib/core/sources'
import { plural } from '@/lib/core/text'
import type { LookupSummary, PaymentSummary, SourceSummary } from '@/lib/ratings/summary'
import { isStandIn, STAND_IN } from './stand-ins'

export const SOURCE_STATUSES: Record<SourceSummary['status'], { label: string; colour: string }> = {
  ok: { label: 'Read', colour: 'text-reliable' },
  partial: { label: 'Partly read', colour: 'text-accent' },
  failed: { label: 'Failed', colour: 'text-failing' },
  needs_key: { label: 'Needs a key', colour: 'text-muted' },
  off: { label: 'Off', colour: 'text-muted' },
}

export function requestNotes({ status, calls, problem }: PaymentSummary | LookupSummary): string[] {
  return status === 'off' ? [] : [`${plural(calls, 'request')}. ${problem ?? ''}`]
}

/** The headings of `SourceCells` and of a figure. Any further headings are its children. */
export function SourceHead({ figure, children }: { figure: string; children?: ReactNode }): ReactNode {
  return (
    <thead>
      <tr>
        <th scope="col">Source</th>
        <th scope="col">Status</th>
        <th scope="col" className="text-right">
          {figure}
        </th>
        {children}
      </tr>
    </thead>
  )
}

/** A source's name with its notes, and its status. */
export function SourceCells({
  id,
  label,
  status,
  notes,
}: {
  id: ListingSource | PaymentSource | LookupSource
  label: string
  status: SourceSummary['status']
  notes: string[]
}): ReactNode {
  return (
    <>
      <th scope="row">
        <span className="font-medium">{label}</span>
        {[...notes, ...(isStandIn(id) ? [STAND_IN] : [])].map((note) => (
          <span key={note} className="block text-xs leading-relaxed text-muted wrap-anywhere">
            {note}
          </span>
        ))}
      </th>
      <td className={`font-medium sm:whitespace-nowrap ${SOURCE_STATUSES[status].colour}`}>
        {SOURCE_STATUSES[status].label}
      </td>
    </>
  )
}
