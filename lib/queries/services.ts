import type { Slice } from '@/lib/core/collections'
import { usdcAsDollars } from '@/lib/core/money'
import { SORTS, type Sort } from '@/lib/core/table'
import type { Protocol } from '@/lib/core/verdicts'
import type { Database, Prisma } from '@/lib/db/client'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import type { ServiceEvidence } from '@/lib/scoring/evidence'
import type { Tier } from '@/lib/scoring/rules'
import { type Outcome, type Uptime, unspell } from '@/lib/scoring/uptime'
import type { Edition } from './edition'
import { type ServiceFilters, searchWords } from './filters'
import { loadServiceProceedings, type ServiceProceedings } from './proceedings'

export interface ServiceSummary {
  id: string
  host: string
  name: string
  description: string
  rank: number | null
  tier: Tier
  tierReason: string
  category: CategoryId | null
  protocols: Protocol[]
  confirmedProtocols: Protocol[]
  trust: { score: number | null; coverage: number }
  uptime: Uptime & { recent: Outcome[] }
  latency: { medianMs: number | null; samples: number }
  lowestPrice: { usd: string; isCeiling: boolean } | null
  endpointCount: number
  workingEndpointCount: number
}

export type ServiceRow = ServiceSummary & ServiceProceedings

const BULKY = { nights: true, rating: true, searchText: true } as const

export function summaryOf(row: Prisma.ServiceRatingGetPayload<{ omit: typeof BULKY }>): ServiceSummary {
  const {
    host,
    name,
    description,
    rank,
    tierReason,
    confirmed,
    counted,
    lowerBound,
    lowestPrice,
    endpointCount,
  } = row
  return {
    id: row.serviceId,
    host,
    name,
    description,
    rank,
    tier: row.tier as Tier,
    tierReason,
    category: row.category as CategoryId | null,
    protocols: row.protocols as Protocol[],
    confirmedProtocols: (row.evidence as unknown as ServiceEvidence).protocols,
    trust: { score: row.score, coverage: row.coverage },
    uptime: { confirmed, counted, lowerBound, recent: unspell(row.strip) },
    latency: { medianMs: row.latencyMs, samples: row.latencySamples },
    lowestPrice: lowestPrice && { usd: usdcAsDollars(lowestPrice.toFixed(0)), isCeiling: row.priceIsCeiling },
    endpointCount,
    workingEndpointCount: row.workingCount,
  }
}

/** What was not measured goes last in either direction: it is neither high nor low. */
function orderOf(sort: Sort, direction: 'asc' | 'desc'): Prisma.ServiceRatingOrderByWithRelationInput {
  if (sort === 'name') return { sortName: direction }
  if (sort === 'rank') return { rank: direction }
  const column = { score: 'score', uptime: 'lowerBound', latency: 'latencyMs', price: 'lowestPrice' }[sort]
  return { [column]: { sort: direction, nulls: 'last' } }
}

function whereOf(
  edition: Edition,
  { q, tier, protocol, category }: ServiceFilters,
): Prisma.ServiceRatingWhereInput {
  return {
    runId: edition.id,
    isListed: true,
    tier,
    category: category === 'unclassified' ? null : category,
    protocols: protocol && { has: protocol },
    AND: searchWords(q).map((word) => ({ searchText: { contains: word } })),
  }
}

export async function listServices(
  db: Database,
  edition: Edition,
  filters: ServiceFilters,
  { offset, limit }: Slice,
): Promise<{ services: ServiceRow[]; total: number; tiers: Partial<Record<Tier, number>> }> {
  const { sort = 'rank', order = SORTS[sort].order } = filters
  const [rows, groups] = await Promise.all([
    db.serviceRating.findMany({
      where: whereOf(edition, filters),
      omit: BULKY,
      orderBy: [
        orderOf(sort, order),
        ...(sort === 'rank' ? [] : [{ rank: 'asc' } as const]),
        { serviceId: 'asc' },
      ],
      skip: offset,
      take: limit,
    }),
    // Without the tier filter, so that each tier's tab can say what it holds.
    db.serviceRating.groupBy({
      by: ['tier'],
      where: whereOf(edition, { ...filters, tier: undefined }),
      _count: true,
    }),
  ])
  const total = groups.reduce(
    (count, group) => count + (!filters.tier || group.tier === filters.tier ? group._count : 0),
    0,
  )
  const proceedingsOf = await loadServiceProceedings(
    db,
    rows.map(({ serviceId }) => serviceId),
  )
  return {
    services: rows.map((row) => ({ ...summaryOf(row), ...proceedingsOf(row.serviceId) })),
    total,
    tiers: Object.fromEntries(groups.map((group) => [group.tier, group._count])),
  }
}
