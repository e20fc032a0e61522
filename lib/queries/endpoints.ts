import { groupBy, type Slice } from '@/lib/core/collections'
import type { ListingSource } from '@/lib/core/sources'
import { type Protocol, REASONS, type Reason, type Verdict } from '@/lib/core/verdicts'
import type { Database, Prisma } from '@/lib/db/client'
import { MENTIONS } from '@/lib/ingest/listed'
import type { Observation } from '@/lib/protocols/observation'
import type { Warning } from '@/lib/protocols/warnings'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import { type Outcome, STRIP_RUNS, unspell } from '@/lib/scoring/uptime'
import type { Edition } from './edition'

export interface ListingView {
  id: number
  source: ListingSource
  feed: string
  name: string
  description: string
  verified: boolean
  warnings: Warning[]
  /** A ruling says that it does not speak of this service. */
  isStruck: boolean
}

export interface EndpointView {
  id: number
  service: string
  url: string
  protocol: Protocol
  isListed: boolean
  /** Since when its owner has retired it. It is still listed until the next run, or if the service has no other. */
  retiredAt: string | null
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
  endpoint: { include: { retirements: { where: { isInForce: true } } } },
} as const

type Row = Prisma.EndpointRatingGetPayload<{ include: typeof WITH_DETAIL }>

function viewOf(row: Row, listings: ListingView[]): EndpointView {
  const reason = row.reason as Reason | null
  return {
    id: row.endpointId,
    service: row.serviceId,
    url: row.endpoint.url,
    protocol: row.endpoint.protocol as Protocol,
    isListed: row.isListed,
    retiredAt: row.endpoint.retirements[0]?.retiredAt.toISOString() ?? null,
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
    listings,
  }
}

async function viewsOf(db: Database, rows: Row[]): Promise<EndpointView[]> {
  const listings = await db.$queryRaw<(ListingView & { endpointId: number })[]>`
    SELECT shown AS "endpointId", listing_id AS id, source, feed, name, description, verified, warnings, is_struck AS "isStruck"
    FROM unnest(${rows.map(({ endpointId }) => endpointId)}::int[]) AS shown, LATERAL (
      SELECT * FROM ${MENTIONS} AS mentions WHERE endpoint_id = shown AND is_current
      ORDER BY listing_id LIMIT ${LISTINGS_SHOWN}) AS first
    ORDER BY listing_id`
  const byEndpoint = groupBy(listings, ({ endpointId }) => endpointId)
  return rows.map((row) =>
    viewOf(row, byEndpoint.get(row.endpointId)?.map(({ endpointId: _, ...listing }) => listing) ?? []),
  )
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
  return { endpoints: await viewsOf(db, rows), total }
}

export async function findEndpoint(db: Database, edition: Edition, id: string): Promise<EndpointView | null> {
  if (!/^[1-9]\d{0,8}$/.test(id)) return null
  const row = await db.endpointRating.findUnique({
    where: { runId_endpointId: { runId: edition.id, endpointId: Number(id) } },
    include: WITH_DETAIL,
  })
  const [view] = row ? await viewsOf(db, [row]) : []
  return view ?? null
}
