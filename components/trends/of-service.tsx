'use client'

import type { ReactNode } from 'react'
import { formatCount, formatPercent } from '@/lib/core/text'
import { formatDay, formatTime } from '@/lib/core/time'
import { REASONS } from '@/lib/core/verdicts'
import type { ServiceTrends, TrendPoint } from '@/lib/queries/trends'
import { RULES, TIER_LABELS } from '@/lib/scoring/rules'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { Caption } from '../ui/caption'
import { measuredPoints } from '../ui/format'
import { OUTCOME_LABELS, StripLegend, UptimeStrip } from '../ui/uptime-strip'
import { type Chart, FAINT, type Line, type Reading, STROKES, type Stroke } from './chart'
import { FIGURES, latestCoverage, type Read, readingsOf, trendsPath } from './figures'
import { TrendFrame } from './frame'
import { TrendRow } from './row'

const [MAIN, SECOND] = STROKES

const THRESHOLDS = (['reliable', 'proven'] as const).map((tier) => ({
  name: `${TIER_LABELS[tier]} needs ${Math.round(RULES.tiers[tier].bound * 100)}%`,
  value: RULES.tiers[tier].bound * 100,
  colour: `var(--color-${tier})`,
}))

const counted = (value: number): Reading => ({ value, text: formatCount(value) })

/** Rounded down, so that it never reads as meeting a threshold that it misses. */
function readBound({ uptime }: TrendPoint): Reading | null {
  if (uptime?.lowerBound == null) return null
  const share = Math.floor(uptime.lowerBound * 1000) / 1000
  return { value: 100 * share, text: formatPercent(share) }
}

function chartsOf(points: TrendPoint[]): Record<'scores' | 'probes' | 'money', Chart[]> {
  const line = (name: string, read: Read, stroke: Stroke = MAIN): Line => ({
    name,
    stroke,
    readings: readingsOf(points, read),
  })
  const rated = points.filter(({ tier }) => tier)
  const changes = rated.filter(({ tier }, index) => index > 0 && tier !== rated[index - 1]?.tier)
  const marks = { name: 'Change of tier', days: changes.map(({ asOf }) => formatDay(asOf)) }
  const { trust, agentRank, uptime, latency, price, payers } = FIGURES
  return {
    scores: [
      {
        ...trust,
        marks,
        lines: [
          line('Score', trust.read),
          line('Points measured', (point) => point.trust && counted(measuredPoints(point.trust)), FAINT),
        ],
      },
      {
        ...agentRank,
        marks,
        lines: [
          { ...line('Score', agentRank.read), note: latestCoverage(points) },
          line('Ceiling', (point) => point.agentRank && counted(point.agentRank.ceiling), FAINT),
        ],
      },
    ],
    probes: [
      {
        ...uptime,
        thresholds: THRESHOLDS,
        lines: [line('Uptime', uptime.read), line('Lower bound', readBound, SECOND)],
      },
      { ...latency, lines: [line('Time to headers', latency.read)] },
    ],
    money: [
      { ...price, lines: [line('A call', price.read)] },
      {
        ...payers,
        lines: [
          line('Payers by standing', payers.read),
          line(
            'Payments',
            ({ demand }) => demand && { value: demand.payments, text: formatPayments(demand) },
            SECOND,
          ),
        ],
      },
    ],
  }
}

function formatPayments({ payments, isLowerBound }: NonNullable<TrendPoint['demand']>): string {
  return `${isLowerBound ? 'at least ' : ''}${formatCount(payments)}`
}

function Nights({ points }: { points: TrendPoint[] }): ReactNode {
  const nights = points.flatMap(({ asOf, outcome, reason }) =>
    outcome && reason
      ? { outcome, title: `${formatTime(asOf)}: ${OUTCOME_LABELS[outcome]}. ${REASONS[reason].text}.` }
      : [],
  )
  if (nights.length === 0) return null
  return (
    <figure>
      <Caption title="How each run ended">
        <StripLegend />
      </Caption>
      <UptimeStrip
        outcomes={nights.map(({ outcome }) => outcome)}
        titles={nights.map(({ title }) => title)}
        slots={Math.max(nights.length, 2 * STRIP_RUNS)}
        className="h-8 w-full"
      />
    </figure>
  )
}

export function ServiceTrendCharts({ trends }: { trends: ServiceTrends }): ReactNode {
  return (
    <TrendFrame
      id="trends"
      title="Trends"
      paths={[trendsPath(trends)]}
      initial={[trends]}
      whyEmpty="Figures are kept for the runs in which a source lists the service. A longer window may have some."
    >
      {(data, days) => {
        const points = data.flatMap((one) => one.points)
        const { scores, probes, money } = chartsOf(points)
        return (
          <>
            <div id="uptime" className="mt-4">
              <Nights points={points} />
              <TrendRow charts={probes} days={days} />
            </div>
            <TrendRow id="history" charts={scores} days={days} />
            <TrendRow id="price-history" charts={money} days={days} />
          </>
        )
      }}
    </TrendFrame>
  )
}
