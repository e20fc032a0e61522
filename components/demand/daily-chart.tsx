import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import type { Day } from '@/lib/graph/report'
import { Caption } from '../ui/caption'
import { formatShare } from '../ui/format'
import { ChartTable } from '../ui/table'
import type { Series } from './day-bars'
import { formatSeen } from './format'
import { LazyDayBars } from './lazy-day-bars'

const SERIES: Series[] = [
  { key: 'independent', name: 'Independent', colour: 'var(--color-accent)' },
  { key: 'excluded', name: 'Excluded', colour: 'var(--color-live)', texture: 'striped' },
  { key: 'other', name: 'Not x402', colour: 'var(--color-edge)', texture: 'hollow' },
]
const GAP = {
  name: 'Not read, or in part',
  colour: 'repeating-linear-gradient(135deg, var(--color-edge) 0 1px, transparent 0 3px)',
}
const KEYS = SERIES.map(({ name, colour, texture }) => ({
  name,
  colour:
    texture === 'striped'
      ? `repeating-linear-gradient(${colour} 0 2px, transparent 0 4px)`
      : texture
        ? 'none'
        : colour,
  outline: colour,
}))
const COLUMNS = ['Transfers', 'Payments', 'Independent']

function figuresOf({ coverage, transfers, payments, independent, independentVolume }: Day): string[] {
  const volume = coverage > 0 && independent > 0 ? ` (${formatUsdc(independentVolume)})` : ''
  return [
    formatSeen(transfers, coverage),
    formatSeen(payments, coverage),
    formatSeen(independent, coverage) + volume,
  ]
}

function linesOf(day: Day): string[] {
  if (day.coverage === 0) return ['This day was not read.']
  const lines = figuresOf(day).map((figure, index) => `${COLUMNS[index]}: ${figure}`)
  return day.coverage === 1 ? lines : [...lines, `${formatShare(day.coverage)} of this day was read.`]
}

export function DailyChart({ days }: { days: Day[] }): ReactNode {
  if (!days.some(({ coverage, transfers }) => coverage > 0 && transfers > 0)) return null
  const points = days.map((day) => {
    const { transfers, payments, independent } =
      day.coverage > 0 ? day : { transfers: 0, payments: 0, independent: 0 }
    const counts = { independent, excluded: payments - independent, other: transfers - payments }
    return { day: day.day, coverage: day.coverage, lines: linesOf(day), counts }
  })
  return (
    <figure className="min-w-0">
      <Caption
        title="Transfers a day"
        areas={days.some(({ coverage }) => coverage < 1) ? [...KEYS, GAP] : KEYS}
      />
      <LazyDayBars title="USDC transfers on each day" points={points} series={SERIES} />
      <p className="text-xs text-muted">Days are in UTC, and the last one ends with the window.</p>
      <ChartTable
        columns={['Day', ...COLUMNS]}
        rows={days.toReversed().map((day) => [day.day, ...figuresOf(day)])}
      />
    </figure>
  )
}
