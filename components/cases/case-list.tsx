import type { ReactNode } from 'react'
import { casePath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import type { CaseSummary } from '@/lib/disputes/read'
import { Link } from '../ui/link'
import { CaseBadge } from './state-badge'

interface Props<Case> {
  cases: Case[]
  /** More to say under a case. */
  noteOf?(one: Case): ReactNode
}

export function CaseList<Case extends CaseSummary>({ cases, noteOf }: Props<Case>): ReactNode {
  if (cases.length === 0) return null
  return (
    <table className="ledger">
      <thead>
        <tr>
          <th scope="col" className="w-12">
            Case
          </th>
          <th scope="col">About</th>
          <th scope="col" className="w-32 max-md:hidden">
            Opened
          </th>
          <th scope="col" className="w-28 text-right">
            State
          </th>
        </tr>
      </thead>
      <tbody>
        {cases.map((one) => (
          <tr key={one.id}>
            <td className="text-muted">{one.id}</td>
            <th scope="row" className="wrap-anywhere">
              <Link href={casePath(one.id)} className="font-medium hover:underline">
                {one.title}
              </Link>
              <span className="block text-xs text-muted">
                {one.kind === 'dispute' ? 'Dispute for' : 'Complaint about'} {one.subject}
              </span>
              {noteOf?.(one)}
            </th>
            <td className="text-muted max-md:hidden">{formatDay(one.openedAt)}</td>
            <td className="text-right">
              <CaseBadge state={one.state} isOverdue={one.isOverdue} />
              <span className="block text-xs whitespace-nowrap text-muted">
                {one.closedAt ? formatDay(one.closedAt) : `due ${formatDay(one.dueAt)}`}
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
