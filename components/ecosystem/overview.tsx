import type { ReactNode } from 'react'
import { formatCount, plural } from '@/lib/core/text'
import type { RunSummary } from '@/lib/ratings/summary'
import { formatShare } from '../ui/format'
import { STAT_GRID, Stat } from '../ui/stat'

export function Overview({ summary }: { summary: RunSummary }): ReactNode {
  const { services, endpoints, prices, robotsBlockedHosts } = summary
  return (
    <div className={`${STAT_GRID} lg:grid-cols-4`}>
      <Stat href="/" label="Services" value={formatCount(services)} note="listed by a source" />
      <Stat href="#counts" label="Endpoints" value={formatCount(endpoints)} note="listed by a source" />
      <Stat
        href="#prices"
        label="Prices that differ"
        value={prices?.compared ? formatShare(prices.differing / prices.compared) : null}
        note={prices?.compared ? `of ${plural(prices.compared, 'live quote')}` : 'none compared'}
      />
      <Stat
        href="#robots"
        label="Left unprobed"
        value={formatCount(robotsBlockedHosts)}
        note="hosts, for robots.txt"
      />
    </div>
  )
}
