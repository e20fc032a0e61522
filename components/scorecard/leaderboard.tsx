import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { ScoredService } from '@/lib/queries/services'
import { SCORECARD, type SubScoreId } from '@/lib/scoring/scorecard/rules'
import type { Scorecard } from '@/lib/scoring/scorecard/scorecard'
import type { Match } from '@/lib/search/results'
import { ServiceMarks } from '../replies/service-marks'
import { MatchNote } from '../table/search-notes'
import { TierBadge } from '../ui/badges'
import { categoryLabel } from '../ui/format'
import { Link } from '../ui/link'
import { BarLegend } from './bar'
import { describeExtent } from './format'
import { SubScoreCells } from './sub-score-cells'

const SHORT_LABELS: Record<SubScoreId, string> = {
  identity: 'Ident.',
  reputation: 'Rep.',
  economic: 'Econ.',
  utility: 'Util.',
  interop: 'Inter.',
  safety: 'Safety',
  performance: 'Perf.',
  transparency: 'Trans.',
  momentum: 'Mom.',
  creativity: 'Creat.',
}

// Where the columns do not fit side by side, the ten sub-scores take a line of their own under each service.
const ROW = 'max-xl:grid max-xl:grid-cols-10 max-xl:border-b max-xl:*:border-b-0'

type Leader = ScoredService & { match?: Match }

function Row({ service, card }: { service: Leader; card: Scorecard }): ReactNode {
  const { id, name, host, tier, category, agentRank } = service
  return (
    <tr className={`${ROW} border-rule hover:bg-wash/60`}>
      <td className="text-muted max-sm:pr-0 max-sm:text-xs max-sm:leading-5">
        {agentRank.rank && formatCount(agentRank.rank)}
      </td>
      <th scope="row" className="col-span-6 max-xl:pl-0">
        <Link href={`${servicePath(id)}#agentrank`} className="block truncate font-medium hover:underline">
          {name}
        </Link>
        <span className="block truncate text-xs text-muted">
          <span className="mr-1.5 xl:hidden">
            <TierBadge tier={tier} />
          </span>
          {name !== id && `${host} · `}
          {categoryLabel(category)}
        </span>
        {service.match && <MatchNote match={service.match} />}
        <ServiceMarks service={service} />
      </th>
      <td className="max-xl:hidden">
        <TierBadge tier={tier} />
      </td>
      <td className="col-span-3 text-right max-xl:px-0 xl:pr-6">
        <span className="block font-semibold">{formatCount(card.score)}</span>
        <span className="block text-xs text-muted">{describeExtent(card)}</span>
      </td>
      <SubScoreCells
        subScores={card.subScores.map(({ label, score, coverage, ceiling }) => ({
          label,
          score,
          coverage,
          ceiling,
        }))}
      />
    </tr>
  )
}

export function Leaderboard({ services }: { services: Leader[] }): ReactNode {
  return (
    <>
      <p className="mt-2 text-xs text-muted xl:text-right">
        <BarLegend />
      </p>
      <table className="ledger table-fixed">
        <caption className="sr-only">
          Agent services by AgentRank, with coverage, ceiling and sub-scores
        </caption>
        <thead>
          <tr className={`${ROW} border-ink/70`}>
            <th scope="col" aria-label="Place" className="xl:w-13">
              #
            </th>
            <th scope="col" className="col-span-6 max-xl:pl-0">
              Service
            </th>
            <th scope="col" className="w-20 max-xl:hidden">
              Tier
            </th>
            <th scope="col" className="col-span-3 text-right max-xl:px-0 xl:w-53 xl:pr-6">
              AgentRank
            </th>
            {SCORECARD.subScores.map(({ id, label }) => (
              <th
                key={id}
                scope="col"
                aria-label={label}
                className="px-0.5 text-center tracking-normal normal-case max-xl:pt-0 max-sm:text-[0.625rem] sm:px-1 xl:w-13"
              >
                <abbr title={label} className="no-underline">
                  {SHORT_LABELS[id]}
                </abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {services.map(
            (service) =>
              service.scorecard && <Row key={service.id} service={service} card={service.scorecard} />,
          )}
        </tbody>
      </table>
    </>
  )
}

export function LeaderboardKey(): ReactNode {
  const names = SCORECARD.subScores.map(
    ({ label, weight, isProxy }) => `${label} ${weight}%${isProxy ? ' (a proxy)' : ''}`,
  )
  return (
    <p className="mt-3 max-w-3xl text-xs leading-relaxed text-muted">
      The sub-scores are out of 100, and weigh: {names.join(', ')}. A dash is not a zero: none of that
      sub-score's signals was measured. Equal scores share a place, which filters do not change.
    </p>
  )
}
