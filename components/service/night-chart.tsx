'use client'

import type { ReactNode } from 'react'
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts'

export interface Series {
  key: string
  name: string
  colour: string
}

interface Props {
  title: string
  /** One point a run. A null leaves a gap, never a zero. */
  points: ({ day: string } & Record<string, string | number | null>)[]
  series: Series[]
  unit: string
  ticks?: number[]
  thresholds?: { value: number; colour: string }[]
}

const AXIS = { tick: { fill: 'var(--color-muted)', fontSize: 11 }, tickLine: false }
const CARD = {
  background: 'var(--color-card)',
  border: '1px solid var(--color-rule)',
  fontSize: 12,
  padding: '4px 8px',
}

export function NightChart({ title, points, series, unit, ticks, thresholds = [] }: Props): ReactNode {
  return (
    <LineChart responsive title={title} data={points} margin={{ top: 8, right: 16 }} className="h-52 w-full">
      <CartesianGrid vertical={false} stroke="var(--color-rule)" />
      <XAxis
        dataKey="day"
        {...AXIS}
        stroke="var(--color-edge)"
        minTickGap={32}
        tickFormatter={(day: string) => day.slice(5)}
      />
      <YAxis
        {...AXIS}
        axisLine={false}
        width="auto"
        unit={unit}
        ticks={ticks}
        domain={[ticks?.[0] ?? 0, ticks?.at(-1) ?? 'auto']}
      />
      {thresholds.map(({ value, colour }) => (
        <ReferenceLine key={value} y={value} stroke={colour} strokeDasharray="3 4" />
      ))}
      <Tooltip contentStyle={CARD} itemStyle={{ padding: 0 }} isAnimationActive={false} />
      {series.map(({ key, name, colour }) => (
        <Line
          key={key}
          dataKey={key}
          name={name}
          unit={unit}
          stroke={colour}
          strokeWidth={1.5}
          dot={{ r: 1.25, fill: colour }}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  )
}
