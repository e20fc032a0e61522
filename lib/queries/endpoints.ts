import type { ListingSource } from '@/lib/core/sources'
import { type Protocol, REASONS, type Reason, type Verdict } from '@/lib/core/verdicts'
import type { Database, Prisma } from '@/lib/db/client'
import type { Observation } from '@/lib/protocols/observation'
import type { Warning } from '@/lib/protocols/warnings'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import { type Outcome, STRIP_RUNS, unspell } from '@/lib/scoring/uptime'
import type { Edition } from './edition'
import type { Slice } from './services'

export interface ListingView {
  source: ListingSource
  feed: string
  name: string
  description: string
  verified: boolean
  warnings: Warning[]
}

export interface EndpointView {
  id: number
  service: string
  url: string
  protocol: Protocol
  isListed: boolean
  verdict: Verdict | null
  reason: Reason | null
  uptime: { confirmed: number; counted: number; recent: Outcome[] }
  category: CategoryId | null
  categoryInherited: boolean
  observation: Observation | null
  observedAt: string | null
  listings: ListingView[]
}

const LISTINGS_SHOWN = 10

const WITH_DETAIL = {
  observation: true,
  endpoint: {
    include: {
      listings: {
        where: { listing: { delistedAt: null } },
        include: { listing: true },
        orderBy: { listingId: 'asc' },
        take: LISTINGS_SHOWN,
      },
    },
  },
} as const

function viewOf(row: Prisma.EndpointRatingGetPayload<{ include: typeof WITH_DETAIL }>): EndpointView {
  const reason = row.reason as Reason | null
  return {
    id: row.endpointId,
    service: row.serviceId,
    url: row.endpoint.url,
    protocol: row.endpoint.protocol as Protocol,
    isListed: row.isListed,
    verdict: reason && REASONS[reason].verdict,
    reason,
    uptime: {
      confirmed: row.confirmed,
      counted: row.counted,
      recent: unspell(row.outcomes.slice(-STRIP_RUNS)),
    },
    category: row.category as CategoryId | null,
    categoryInherited: row.isInherited,
    observation: (row.observation?.body ?? null) as Observation | null,
    observedAt: row.observedAt?.toISOString() ?? null,
    listings: row.endpoint.listings.map(({ verified, listing }) => ({
      source: listing.source as ListingSource,
      feed: listing.feed,
      name: listing.name,
      description: listing.description,
      verified,
      warnings: listing.warnings as Warning[],
    })),
  }
}

/** A service's endpoints: those still listed first, and of those the ones that have worked most. */
export async function listEndpoints(
  db: Database,
  edition: Edition,
  serviceId: string,
  { offset, limit }: Slice,
): Promise<{ endpoints: EndpointView[]; total: number }> {
  const where = { runId: edition.id, serviceId }
  const [rows, total] = await Promise.all([
    db.endpointRating.findMany({
      where,
      include: WITH_DETAIL,
      orderBy: [{ isListed: 'desc' }, { confirmed: 'desc' }, { endpointId: 'asc' }],
      skip: offset,
      take: limit,
    }),
    db.endpointRating.count({ where }),
  ])
  return { endpoints: rows.map(viewOf), total }
}

export async function findEndpoint(db: Database, edition: Edition, id: string): Promise<EndpointView | null> {
  if (!/^[1-9]\d{0,8}$/.test(id)) return null
  const row = await db.endpointRating.findUnique({
    where: { runId_endpointId: { runId: edition.id, endpointId: Number(id) } },
    include: WITH_DETAIL,
  })
  return row && viewOf(row)
}
