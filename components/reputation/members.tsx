import type { ReactNode } from 'react'
import { reputationPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import type { Member } from '@/lib/protocols/reputation/reports'
import { Link } from '../ui/link'
import { FigureHead } from '../ui/table'
import { STANDING_COLUMNS, StandingCells } from './standing'
import { StateBadge } from './state-badge'

function MemberRows({ member }: { member: Member }): ReactNode {
  const { subject, enrollment, member_since, capabilities = [] } = member
  return (
    <tbody>
      <tr className="bg-wash/60">
        <th scope="rowgroup" colSpan={1 + STANDING_COLUMNS.length}>
          <span className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
            <Link href={reputationPath(subject)} className="link font-medium wrap-anywhere">
              {subject}
            </Link>
            <StateBadge state={enrollment} />
            <span className="text-xs text-muted">
              Member since {formatDay(member_since)}.
              {enrollment === 'UNENROLLED' && ' It has not enrolled, so it has no score.'}
            </span>
          </span>
        </th>
      </tr>
      {capabilities.map((standing) => (
        <tr key={standing.capability}>
          <th scope="row">
            <Link href={reputationPath(subject, standing.capability)} className="link mr-2 wrap-anywhere">
              {standing.capability}
            </Link>{' '}
            <StateBadge state={standing.state} />
          </th>
          <StandingCells standing={standing} />
        </tr>
      ))}
    </tbody>
  )
}

export function MemberTable({ members }: { members: Member[] }): ReactNode {
  return (
    <table className="ledger figures max-sm:[&_thead_th:first-child]:w-1/2">
      <FigureHead columns={['Member and capability', ...STANDING_COLUMNS]} />
      {members.map((member) => (
        <MemberRows key={member.subject} member={member} />
      ))}
    </table>
  )
}
