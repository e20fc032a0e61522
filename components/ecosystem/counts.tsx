'use client'

import type { ReactNode } from 'react'
import { LISTING_SOURCES, PAYMENT_SOURCES } from '@/lib/core/sources'
import { formatCount, plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { DEMAND } from '@/lib/graph/rules'
import type { EcosystemTrends, RunCounts } from '@/lib/queries/history'
import { formatSeen } from '../demand/format'
import { type Chart, type Reading, STROKES } from '../trends/chart'
import { readingsOf } from '../trends/figures'
import { TrendFrame } from '../trends/frame'
import { TrendRow } from '../trends/row'
import { chainLabel } from '../ui/format'

const STEPS = [
  ['independent', 'Independent', STROKES[0]],
  ['payments', 'Payments', STROKES[1]],
  ['transfers', 'Transfers', STROKES[2]],
] as const

const SOURCE_LABELS: Record<string, string> = {
  ...LISTING_SOURCES,
  ...Object.fromEntries(Object.entries(PAYMENT_SOURCES).map(([id, { label }]) => [id, label])),
}

function marksOf(history: RunCounts[], isMovedBy: (source: string) => boolean): Chart['marks'] {
  const days = history.filter(({ added }) => added.some(isMovedBy)).map(({ asOf }) => formatDay(asOf))
  return { name: 'Source added', days }
}

function listedChart(history: RunCounts[], count: 'services' | 'endpoints', name: string): Chart {
  const readings = readingsOf(history, (run) => ({ value: run[count], text: formatCount(run[count]) }))
  return {
    title: `${name} listed`,
    unit: 'count',
    lines: [{ name, stroke: STROKES[0], readings }],
    marks: marksOf(history, (source) => source in LISTING_SOURCES),
    whyEmpty: 'No run counted them.',
  }
}

function networkChart(history: RunCounts[], network: string): Chart {
  const readingOf = (run: RunCounts, step: (typeof STEPS)[number][0]): Reading => {
    const read = run.networks.find((one) => one.network === network)
    return { value: read?.[step] ?? null, text: formatSeen(read?.[step] ?? 0, read?.coverage ?? 0) }
  }
  return {
    title: `${chainLabel(network)}, trailing ${DEMAND.windowDays} days`,
    unit: 'count',
    lines: STEPS.map(([step, name, stroke]) => ({
      name,
      stroke,
      readings: readingsOf(history, (run) => readingOf(run, step)),
    })),
    marks: marksOf(history, () => true),
    whyEmpty: 'None of it could be read.',
  }
}

function Charts({ history, days }: { history: RunCounts[]; days: string[] }): ReactNode {
  const reads = history.flatMap((run) => run.networks)
  const networks = [...new Set(reads.map(({ network }) => network))].sort()
  const partlyRead = networks.flatMap((network) => {
    const runs = reads.filter((read) => read.network === network && read.coverage < 1).length
    return runs > 0
      ? `In ${plural(runs, 'run')}, ${chainLabel(network)} was read only in part, so there were at least that many.`
      : []
  })
  const additions = history
    .filter(({ added }) => added.length > 0)
    .map(
      ({ asOf, added }) =>
        `Added or widened by ${formatDay(asOf)}: ${added.map((id) => SOURCE_LABELS[id]).join(', ')}.`,
    )
  const charts = [
    listedChart(history, 'services', 'Services'),
    listedChart(history, 'endpoints', 'Endpoints'),
    ...networks.map((network) => networkChart(history, network)),
  ]
  return (
    <>
      <p className="mt-2 max-w-3xl text-sm leading-relaxed text-muted">
        These move when we add a source, when a registry lists more and when a chain cannot be read, so they
        say nothing of growth.
      </p>
      <TrendRow charts={charts} days={days} />
      <ul className="mt-3 text-xs text-muted empty:hidden">
        {[...partlyRead, ...additions].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  )
}

export function Counts({ trends }: { trends: EcosystemTrends }): ReactNode {
  return (
    <TrendFrame
      id="counts"
      title="Raw counts over time"
      paths={['/api/v1/ecosystem/trends']}
      initial={[trends]}
      whyEmpty="Counts are made when a run is published."
    >
      {(data, days) => <Charts history={data.flatMap(({ points }) => points)} days={days} />}
    </TrendFrame>
  )
}
