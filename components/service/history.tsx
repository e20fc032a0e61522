import type { ReactNode } from 'react'
import { plural } from '@/lib/core/text'
import { formatDay, formatTime } from '@/lib/core/time'
import { REASONS } from '@/lib/core/verdicts'
import type { NightView } from '@/lib/queries/service'
import { RULES, TIER_LABELS } from '@/lib/scoring/rules'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { Caption } from '../ui/caption'
import { EmptyState, Section } from '../ui/layout'
import { OUTCOME_LABELS, StripLegend, UptimeStrip } from '../ui/uptime-strip'
import { NightChart, type Series } from './night-chart'

const UPTIME: Series[] = [
  { key: 'uptime', name: 'Uptime', colour: 'var(--color-muted)' },
  { key: 'bound', name: 'Lower bound', colour: 'var(--color-accent)' },
]
const LATENCY: Series[] = [{ key: 'latency', name: 'Time to headers', colour: 'var(--color-accent)' }]
const THRESHOLDS = (['reliable', 'proven'] as const).map((tier) => ({
  name: `${TIER_LABELS[tier]} needs ${Math.round(RULES.tiers[tier].bound * 100)}%`,
  value: RULES.tiers[tier].bound * 100,
  colour: `var(--color-${tier})`,
}))

function percent(share: number | null): number | null {
  return share === null ? null : Math.floor(share * 1000) / 10
}

export function History({ nights }: { nights: NightView[] }): ReactNode {
  const points = nights.map(({ asOf, confirmed, counted, lowerBound, latencyMs }) => ({
    day: formatDay(asOf),
    uptime: percent(counted === 0 ? null : confirmed / counted),
    bound: percent(lowerBound),
    latency: latencyMs,
  }))
  const titles = nights.map(
    ({ asOf, outcome, reason }) =>
      `${formatTime(asOf)}: ${OUTCOME_LABELS[outcome]}. ${REASONS[reason].text}.`,
  )
  return (
    <Section id="uptime" title="Uptime and latency" aside={<StripLegend />}>
      <UptimeStrip
        outcomes={nights.map(({ outcome }) => outcome)}
        titles={titles}
        slots={Math.max(nights.length, 2 * STRIP_RUNS)}
        className="h-8 w-full"
      />
      <p className="mt-1 text-right text-xs text-muted">
        {nights.length === 0
          ? 'Not probed yet'
          : `${plural(nights.length, 'run')}, ${points[0]?.day} to ${points.at(-1)?.day}`}
      </p>
      <div className="mt-5 grid gap-x-12 gap-y-6 lg:grid-cols-2">
        <figure className="min-w-0">
          <Caption title="Uptime so far" lines={UPTIME} dashed={THRESHOLDS} />
          {points.some(({ uptime }) => uptime !== null) ? (
            <NightChart
              title="Uptime and its lower bound after each run"
              points={points}
              series={UPTIME}
              unit="%"
              ticks={[0, 25, 50, 75, 100]}
              thresholds={THRESHOLDS}
            />
          ) : (
            <EmptyState title="No run has counted">
              A run counts only when we could tell whether the service works.
            </EmptyState>
          )}
        </figure>
        <figure className="min-w-0">
          <Caption title="Latency" lines={LATENCY} />
          {points.some(({ latency }) => latency !== null) ? (
            <NightChart title="Latency in each run" points={points} series={LATENCY} unit={'\u00a0ms'} />
          ) : (
            <EmptyState title="No latency to show">
              We time only the answers that confirm a protocol.
            </EmptyState>
          )}
        </figure>
      </div>
    </Section>
  )
}
