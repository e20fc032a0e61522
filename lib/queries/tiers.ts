import type { Database } from '@/lib/db/client'
import { TIERS, type Tier } from '@/lib/scoring/rules'
import type { Edition } from './edition'
import type { ServiceFilters } from './filters'
import { type ServiceRow, withProceedings } from './services'
import { loadTablePage } from './table-page'

const LEADERS = 6

export type BoardFilters = Pick<ServiceFilters, 'protocol' | 'category'>

export interface TierGroup {
  tier: Tier
  count: number
  leaders: ServiceRow[]
}

/** Every tier, with its count and its first few, by the ranked table's filters and in its order. */
export async function loadTierBoard(
  db: Database,
  edition: Edition,
  { protocol, category }: BoardFilters,
): Promise<TierGroup[]> {
  const pages = await Promise.all(
    TIERS.map((tier) =>
      loadTablePage(db, edition, { protocol, category, tier }, { offset: 0, limit: LEADERS }),
    ),
  )
  const leaders = await withProceedings(
    db,
    pages.flatMap(({ rows }) => rows),
  )
  return TIERS.map((tier, index) => ({
    tier,
    count: pages[index]?.total ?? 0,
    leaders: leaders.filter((service) => service.tier === tier),
  }))
}
