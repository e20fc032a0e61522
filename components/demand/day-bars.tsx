'use client'

import { type ReactNode, useId } from 'react'
import { Bar, BarChart, CartesianGrid, ReferenceArea, Tooltip, XAxis, YAxis } from 'recharts'
import { formatCount } from '@/lib/core/text'
import { AXIS, CARD, DAY_AXIS } from '../ui/chart-style'

export interface Series {
  key: string
  name: string
  colour: string
  /** So that it reads without colour. With none it is solid. */
  texture?: 'striped' | 'hollow'
}

interface Point {
  day: string
  coverage: number
  /** What the tooltip says. */
  lines: string[]
  counts: Record<string, number>
}

/** A day that was not read is hatched from top to bottom, and one that was read and had nothing is bare. */
export function DayBars({
  title,
  points,
  series,
}: {
  title: string
  points: Point[]
  series: Series[]
}): ReactNode {
  const hatch = useId()
  const describe = ({ label }: { label?: string | number }): ReactNode => (
    <div style={CARD}>
      <p className="font-medium">{label}</p>
      {points
        .find(({ day }) => day === label)
        ?.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
    </div>
  )
  return (
    <BarChart
      responsive
      title={title}
      data={points}
      margin={{ top: 8 }}
      barCategoryGap="12%"
      className="h-52 w-full"
    >
      <defs>
        <pattern id={hatch} width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="1" height="5" fill="var(--color-edge)" />
        </pattern>
        {series.map(
          ({ key, colour, texture }) =>
            texture === 'striped' && (
              <pattern key={key} id={hatch + key} width="4" height="4" patternUnits="userSpaceOnUse">
                <rect width="4" height="2" fill={colour} />
              </pattern>
            ),
        )}
      </defs>
      <CartesianGrid vertical={false} stroke="var(--color-rule)" />
      <XAxis {...DAY_AXIS} />
      <YAxis {...AXIS} axisLine={false} width="auto" allowDecimals={false} tickFormatter={formatCount} />
      {points
        .filter(({ coverage }) => coverage < 1)
        .map(({ day, coverage }) => (
          <ReferenceArea
            key={day}
            x1={day}
            x2={day}
            fill={`url(#${hatch})`}
            fillOpacity={coverage === 0 ? 1 : 0.45}
          />
        ))}
      <Tooltip content={describe} cursor={{ fill: 'var(--color-wash)' }} isAnimationActive={false} />
      {series.map(({ key, name, colour, texture }) => (
        <Bar
          key={key}
          dataKey={`counts.${key}`}
          name={name}
          stackId="day"
          fill={texture === 'striped' ? `url(#${hatch}${key})` : texture ? 'none' : colour}
          stroke={colour}
          maxBarSize={40}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  )
}
