'use client'

import { type ComponentProps, lazy, type ReactNode } from 'react'
import { InBrowser } from '../ui/in-browser'
import type { DayBars } from './day-bars'

/** If Recharts does not load, the table under the chart still has the figures. */
const Bars = lazy<typeof DayBars>(() =>
  import('./day-bars').then(
    (loaded) => ({ default: loaded.DayBars }),
    () => ({ default: () => null }),
  ),
)

/** Recharts draws nothing until it has measured its box, so the server only keeps the room. */
export function LazyDayBars(props: ComponentProps<typeof DayBars>): ReactNode {
  return (
    <InBrowser fallback={<div className="h-52 noscript:hidden" />}>
      <Bars {...props} />
    </InBrowser>
  )
}
