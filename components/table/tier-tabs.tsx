import type { ReactNode } from 'react'
import { sum } from '@/lib/core/collections'
import { withQuery } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { ListFilters } from '@/lib/queries/filters'
import { TIER_LABELS, TIERS, type Tier } from '@/lib/scoring/rules'
import { TIER_MEANINGS } from '@/lib/scoring/tiers'
import { TIER_COLOURS } from '../ui/badges'
import { RulesLink } from '../ui/rule'
import { Tab } from '../ui/tabs'

export function TierTabs({
  path,
  filters,
  counts,
}: {
  path: string
  filters: ListFilters
  counts: Partial<Record<Tier, number>>
}): ReactNode {
  return (
    <div className="mt-3 mb-1 flex flex-wrap items-center justify-between gap-x-6 gap-y-1">
      <nav aria-label="Tiers" className="flex flex-wrap gap-1 text-sm">
        {[undefined, ...TIERS].map((tier) => (
          <Tab
            key={tier ?? 'all'}
            href={withQuery(path, { ...filters, tier })}
            scroll={false}
            isCurrent={tier === filters.tier}
          >
            <span className={tier && TIER_COLOURS[tier]}>{tier ? TIER_LABELS[tier] : 'All'}</span>{' '}
            <span className="font-normal text-muted">
              {formatCount(tier ? (counts[tier] ?? 0) : sum(Object.values(counts)))}
            </span>
          </Tab>
        ))}
      </nav>
      <p className="text-xs text-muted">
        {filters.tier && `${TIER_MEANINGS[filters.tier]} `}
        <RulesLink id="tiers">What the tiers mean</RulesLink>
      </p>
    </div>
  )
}
