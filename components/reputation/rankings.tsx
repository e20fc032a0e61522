import type { ReactNode } from 'react'
import { rankingPath, reputationPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { CapabilitySummary, RankedAgent } from '@/lib/queries/rankings'
import { Link } from '../ui/link'
import { FigureHead } from '../ui/table'
import { STANDING_COLUMNS, StandingCells } from './standing'
import { StateBadge } from './state-badge'

export function CapabilityTable({ capabilities }: { capabilities: CapabilitySummary[] }): ReactNode {
  return (
    <table className="ledger figures mt-5 max-w-3xl">
      <FigureHead columns={['Capability', 'Agents', 'Rated']} />
      <tbody>
        {capabilities.map(({ capability, agents, rated }) => (
          <tr key={capability}>
            <th scope="row">
              <Link href={rankingPath(capability)} className="link wrap-anywhere">
                {capability}
              </Link>
            </th>
            <td className="text-right">{formatCount(agents)}</td>
            <td className="text-right">{formatCount(rated)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function RankingTable({ agents }: { agents: RankedAgent[] }): ReactNode {
  return (
    <table className="ledger figures mt-5 max-sm:[&_thead_th:first-child]:w-1/2">
      <FigureHead columns={['Rank and agent', ...STANDING_COLUMNS]} />
      <tbody>
        {agents.map(({ rank, subject, standing }) => (
          <tr key={subject}>
            <th scope="row">
              <span className="flex items-baseline">
                <span className="min-w-5 shrink-0 pr-1.5 text-muted sm:min-w-9">
                  {rank === null ? '—' : formatCount(rank)}
                  {rank === null && <span className="sr-only">unranked</span>}
                </span>
                <span className="flex min-w-0 flex-wrap items-baseline gap-x-2 gap-y-1">
                  <Link
                    href={reputationPath(subject, standing.capability)}
                    className="link font-medium wrap-anywhere"
                  >
                    {subject}
                  </Link>
                  <StateBadge state={standing.state} />
                </span>
              </span>
            </th>
            <StandingCells standing={standing} />
          </tr>
        ))}
      </tbody>
    </table>
  )
}
