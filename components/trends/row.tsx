'use client'

import { lazy, type ReactNode } from 'react'
import { Caption } from '../ui/caption'
import { InBrowser } from '../ui/in-browser'
import { ChartTable } from '../ui/table'
import { type Chart, valuesOf } from './chart'
import { LineKey } from './line-key'
import { PlainPlot } from './plain-plot'

const Plot = lazy(() =>
  import('./plot').then(
    (loaded) => ({ default: loaded.Plot }),
    () => ({ default: PlainPlot }),
  ),
)

function Legend({ chart: { lines, thresholds = [], marks } }: { chart: Chart }): ReactNode {
  const guides = [...thresholds, ...(marks?.days.length ? [{ ...marks, colour: 'var(--color-edge)' }] : [])]
  const keys = [
    ...(lines.length > 1 ? lines : []),
    ...guides.map(({ name, colour }) => ({
      name,
      note: undefined,
      stroke: { colour, dash: '3 4', marker: '' },
    })),
  ]
  return keys.map(({ name, note, stroke }) => (
    <span key={name} className="wrap-anywhere">
      <LineKey stroke={stroke} /> {name}
      {note && ` (${note})`}
    </span>
  ))
}

/** One chart, with its legend and its figures as a table. */
function TrendFigure({ chart, days }: { chart: Chart; days: string[] }): ReactNode {
  const { title, lines, whyEmpty } = chart
  const isEmpty = lines.every((line) => valuesOf(line, days).every((value) => value === null))

  return (
    <figure className="min-w-0">
      <Caption title={title}>{!isEmpty && <Legend chart={chart} />}</Caption>
      {isEmpty ? (
        <p className="text-sm text-muted">Nothing to draw in this window. {whyEmpty}</p>
      ) : (
        <>
          <InBrowser fallback={<PlainPlot chart={chart} days={days} />}>
            <Plot chart={chart} days={days} />
          </InBrowser>
          <div className="[&_table]:table-fixed [&_table]:wrap-anywhere">
            <ChartTable
              columns={['Day', ...lines.map(({ name }) => name)]}
              rows={days
                .filter((day) => lines.some(({ readings }) => readings.has(day)))
                .reverse()
                .map((day) => [day, ...lines.map(({ readings }) => readings.get(day)?.text ?? '—')])}
            />
          </div>
        </>
      )}
    </figure>
  )
}

export function TrendRow({ id, charts, days }: { id?: string; charts: Chart[]; days: string[] }): ReactNode {
  return (
    <div id={id} className="mt-4 grid items-start gap-x-12 gap-y-6 lg:grid-cols-2">
      {charts.map((chart) => (
        <TrendFigure key={chart.title} chart={chart} days={days} />
      ))}
    </div>
  )
}
