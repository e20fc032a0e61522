import type { ReactNode } from 'react'
import { groupBy } from '@/lib/core/collections'
import { LISTING_SOURCES, PAYMENT_SOURCES } from '@/lib/core/sources'
import { formatCount, plural } from '@/lib/core/text'
import { formatDay, formatTime } from '@/lib/core/time'
import { DEMAND } from '@/lib/graph/rules'
import type { RunCounts } from '@/lib/queries/history'
import { chainLabel, formatSeen } from '../demand/format'
import { COLUMNS } from '../demand/parts'
import { NightChart, type Series } from '../service/night-chart'
import { Caption } from '../ui/caption'
import { Section } from '../ui/layout'
import { ChartTable } from '../ui/table'

type Count = 'services' | 'endpoints' | 'transfers' | 'payments' | 'independent'
type Line = Series & { key: Count }

const ADDED = { name: 'Source added', colour: 'var(--color-edge)' }
const SERVICES: Line[] = [{ key: 'services', name: 'Services', colour: 'var(--color-accent)' }]
const ENDPOINTS: Line[] = [{ key: 'endpoints', name: 'Endpoints', colour: 'var(--color-accent)' }]
const PAYMENTS: Line[] = [
  { key: 'transfers', name: 'Transfers', colour: 'var(--color-edge)' },
  { key: 'payments', name: 'Payments', colour: 'var(--color-live)' },
  { key: 'independent', name: 'Independent', colour: 'var(--color-accent)' },
]
const SOURCE_LABELS: Record<string, string> = {
  ...LISTING_SOURCES,
  ...Object.fromEntries(Object.entries(PAYMENT_SOURCES).map(([id, { label }]) => [id, label])),
}

type Counted = Partial<Record<Count, number>> & { coverage: number }

interface Props {
  title: string
  history: RunCounts[]
  series: Line[]
  /** Undefined for a run that read nothing of it. */
  countsOf(run: RunCounts): Counted | undefined
  /** Whether adding a source can move these counts. Any source of listings can. */
  isMovedBy?(source: string): boolean
}

function CountChart({
  title,
  history,
  series,
  countsOf,
  isMovedBy = (source) => source in LISTING_SOURCES,
}: Props): ReactNode {
  const days = [...groupBy(history, ({ asOf }) => formatDay(asOf))]
  const points = days.map(([day, runs]) => {
    const counts = countsOf(runs.at(-1) as RunCounts)
    return { day, ...Object.fromEntries(series.map(({ key }) => [key, counts?.[key] ?? null])) }
  })
  const marks = days.flatMap(([day, runs]) => (runs.some(({ added }) => added.some(isMovedBy)) ? day : []))
  const rows = history.toReversed().map((run) => {
    const counts = countsOf(run)
    return [
      formatTime(run.asOf),
      ...series.map(({ key }) => formatSeen(counts?.[key] ?? 0, counts?.coverage ?? 0)),
    ]
  })
  const partial = history.filter((run) => (countsOf(run)?.coverage ?? 1) < 1).length
  return (
    <figure className="min-w-0">
      <Caption
        title={title}
        lines={series.length > 1 ? series : []}
        dashed={marks.length > 0 ? [ADDED] : []}
      />
      <NightChart title={title} points={points} series={series} unit="" marks={marks} />
      {partial > 0 && (
        <p className="text-xs text-muted">
          In {formatCount(partial)} of these runs the window was read only in part, so there were at least
          that many.
        </p>
      )}
      <ChartTable columns={['Run', ...series.map(({ name }) => name)]} rows={rows} />
    </figure>
  )
}

export function Counts({ history }: { history: RunCounts[] }): ReactNode {
  const networks = new Set(history.flatMap((run) => run.networks.map(({ network }) => network)))
  const listed: Props['countsOf'] = ({ services, endpoints }) => ({ services, endpoints, coverage: 1 })
  return (
    <Section id="counts" title="Raw counts over time" aside={`The last ${plural(history.length, 'run')}`}>
      <p className="max-w-3xl text-sm leading-relaxed text-muted">
        These move when we add a source, when a registry lists more and when a chain cannot be read, so they
        say nothing of growth. A break in a line is a run that read nothing.
      </p>
      <div className={COLUMNS}>
        <CountChart title="Services listed" history={history} series={SERVICES} countsOf={listed} />
        <CountChart title="Endpoints listed" history={history} series={ENDPOINTS} countsOf={listed} />
        {[...networks].sort().map((network) => (
          <CountChart
            key={network}
            title={`${chainLabel(network)}, trailing ${DEMAND.windowDays} days`}
            history={history}
            series={PAYMENTS}
            isMovedBy={() => true}
            countsOf={(run) => run.networks.find((read) => read.network === network)}
          />
        ))}
      </div>
      <ul className="mt-3 text-xs text-muted empty:hidden">
        {history
          .filter(({ added }) => added.length > 0)
          .map(({ asOf, added }) => (
            <li key={asOf}>
              Added or widened on {formatDay(asOf)}: {added.map((id) => SOURCE_LABELS[id]).join(', ')}.
            </li>
          ))}
      </ul>
    </Section>
  )
}
