import type { Slice } from '@/lib/core/collections'
import type { ListingSource } from '@/lib/core/sources'
import { type Protocol, REASONS, type Reason, type Verdict } from '@/lib/core/verdicts'
import { type Database, Prisma } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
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

interface Row extends Omit<EndpointView, 'verdict' | 'uptime'>, Omit<EndpointView['uptime'], 'recent'> {
  outcomes: string
}

/** For rows of `endpoint_ratings`, named `rated`. */
const WITH_DETAIL = Prisma.sql`
  rated.endpoint_id AS id, rated.service_id AS service, is_listed AS "isListed", reason, confirmed, counted, outcomes,
  category, is_inherited AS "categoryInherited", observed_at AS "observedAt",
  (SELECT url FROM endpoints WHERE id = rated.endpoint_id), (SELECT protocol FROM endpoints WHERE id = rated.endpoint_id),
  (SELECT retired_at FROM retirements WHERE endpoint_id = rated.endpoint_id AND is_in_force) AS "retiredAt",
  (SELECT body FROM observations WHERE hash = observation_hash) AS observation,
  (SELECT coalesce(json_agg(first), '[]') FROM (
    SELECT listing_id AS id, source, feed, name, description, verified, warnings, is_struck AS "isStruck"
    FROM ${MENTIONS} AS mentions WHERE endpoint_id = rated.endpoint_id AND is_current
    ORDER BY listing_id LIMIT ${LISTINGS_SHOWN}) AS first) AS listings`

function viewOf(row: Row): EndpointView {
  const { id, service, url, protocol, isListed, reason, confirmed, counted, category, categoryInherited } =
    row
  return {
    id,
    service,
    url,
    protocol,
    isListed,
    retiredAt: row.retiredAt && new Date(row.retiredAt).toISOString(),
    verdict: reason && REASONS[reason].verdict,
    reason,
    uptime: { confirmed, counted, recent: unspell(row.outcomes.slice(-STRIP_RUNS)) },
    category,
    categoryInherited,
    observation: row.observation,
    observedAt: row.observedAt && new Date(row.observedAt).toISOString(),
    listings: row.listings,
  }
}

/** A service's endpoints: those still listed first, and of those the ones that have worked most. */
export async function listEndpoints(
  db: Database,
  edition: Edition,
  serviceId: string,
  { offset, limit }: Slice,
): Promise<{ endpoints: EndpointView[]; total: number }> {
  const own = Prisma.sql`FROM endpoint_ratings WHERE run_id = ${edition.id} AND service_id = ${serviceId}`
  const rows = await lookUp<Row>(db)`
    SELECT ${WITH_DETAIL} FROM (
      SELECT * ${own} ORDER BY is_listed DESC, confirmed DESC, endpoint_id OFFSET ${offset} LIMIT ${limit}) AS rated
    ORDER BY is_listed DESC, confirmed DESC, rated.endpoint_id`
  const isWhole = offset === 0 && rows.length < limit
  const [counted] = isWhole ? [] : await lookUp<{ total: number }>(db)`SELECT count(*)::int AS total ${own}`
  return { endpoints: rows.map(viewOf), total: counted?.total ?? rows.length }
}

export async function findEndpoint(db: Database, edition: Edition, id: string): Promise<EndpointView | null> {
  if (!/^[1-9]\d{0,8}$/.test(id)) return null
  const [row] = await lookUp<Row>(db)`
    SELECT ${WITH_DETAIL} FROM endpoint_ratings AS rated WHERE run_id = ${edition.id} AND endpoint_id = ${Number(id)}`
  return row ? viewOf(row) : null
}
