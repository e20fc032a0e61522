'use client'

import type { ReactNode } from 'react'
import type { ServiceTrends, TrendPoint } from '@/lib/queries/trends'
import { MEASURE_IDS, type MeasureId } from '@/lib/scoring/comparison/rules'
import { type Chart, STROKES } from './chart'
import { FIGURES, latestCoverage, readingsOf, trendsPath } from './figures'
import { TrendFrame } from './frame'
import { TrendRow } from './row'

function noteOf(id: MeasureId, points: TrendPoint[]): string | undefined {
  if (points.every((point) => FIGURES[id].read(point)?.value == null)) return 'not measured'
  return id === 'agentRank' ? latestCoverage(points) : undefined
}

function chartsOf(trends: ServiceTrends[]): Chart[] {
  return MEASURE_IDS.map((id) => ({
    ...FIGURES[id],
    lines: trends.map(({ service, points }, place) => ({
      name: service,
      note: noteOf(id, points),
      stroke: STROKES[place] ?? STROKES[0],
      readings: readingsOf(points, FIGURES[id].read),
    })),
  }))
}

export function ComparedTrendCharts({ trends }: { trends: ServiceTrends[] }): ReactNode {
  return (
    <TrendFrame
      id="trends"
      title="Trends"
      paths={trends.map(trendsPath)}
      initial={trends}
      whyEmpty="No source listed these services then. A longer window may have some figures."
    >
      {(data, days) => <TrendRow charts={chartsOf(data)} days={days} />}
    </TrendFrame>
  )
}
