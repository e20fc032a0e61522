import { chunked } from '@/lib/core/collections'
import { digestOf } from '@/lib/core/digest'
import type { Run } from '@/lib/core/run'
import { LISTING_SOURCE_IDS } from '@/lib/core/sources'
import type { Protocol } from '@/lib/core/verdicts'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import { storableJson } from '@/lib/db/storable'
import { LISTED } from '@/lib/ingest/listed'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'
import type { ProbeResult } from './probe'

const ROWS_PER_INSERT = 2000

export interface ListedTarget {
  id: number
  host: string
  protocol: Protocol
  href: string
  feeds: string[]
  /** Some source checked that it belongs to the service. */
  verified: boolean
  listings: ListedTerms[]
  /** The last run that really sent it a probe, or 0, and how that ended. */
  lastRun: number
  wasConfirmed: boolean
}

export interface Probed {
  endpointId: number
  result: ProbeResult
  at: Date
}

/** The listed endpoints of those hosts that this run has not probed yet. A submission's terms yield to any other's. */
export async function loadTargets(db: Database, run: Run, hosts: string[]): Promise<ListedTarget[]> {
  const targets = Prisma.sql`
    SELECT target.*, coalesce(run_id, 0) AS "lastRun", coalesce(reason = 'ok', false) AS "wasConfirmed" FROM (
      SELECT endpoint_id AS id, host, protocol, href, array_agg(feed) AS feeds, bool_or(verified) AS verified,
        coalesce(
          jsonb_agg(terms ORDER BY array_position(${LISTING_SOURCE_IDS}::text[], source), listing_id)
            FILTER (WHERE terms IS NOT NULL AND source <> 'submissions'),
          jsonb_agg(terms) FILTER (WHERE terms IS NOT NULL),
          '[]') AS listings
      FROM ${LISTED} AS listed
      WHERE host = ANY (${hosts}::text[]) AND host NOT IN (
        SELECT host FROM endpoints JOIN probes ON endpoint_id = endpoints.id AND run_id = ${run.id}
        WHERE host = ANY (${hosts}::text[]))
      GROUP BY endpoint_id, host, protocol, href
    ) AS target LEFT JOIN LATERAL (
      SELECT run_id, reason FROM probes
      WHERE endpoint_id = target.id AND reason NOT IN ('host_budget', 'our_network') ORDER BY run_id DESC LIMIT 1
    ) AS last ON true`
  // One text costs a fraction of what as many rows and columns do.
  const [all] = await db.$queryRaw<{ json: string | null }[]>`
    SELECT json_agg(targets ORDER BY id)::text AS json FROM (${targets}) AS targets`
  return JSON.parse(all?.json ?? '[]')
}

/** Addresses on a few hosts that confirmed in the last published run. */
export async function loadAnsweringUrls(db: Database): Promise<URL[]> {
  const rows = await db.$queryRaw<{ href: string }[]>`
    SELECT (SELECT min(href) FROM endpoints WHERE endpoints.service_id = best.service_id) AS href
    FROM service_ratings best
    WHERE run_id = (SELECT max(id) FROM runs WHERE published_at IS NOT NULL) AND strip LIKE '%u'
    ORDER BY rank LIMIT 4`
  return rows.filter(({ href }) => href !== null).map(({ href }) => new URL(href))
}

async function insertProbes(db: Queries, run: Run, probed: Probed[]): Promise<void> {
  const rows = probed.map(({ endpointId, at, result }) => {
    const { verdict, reason, detail, status, latencyMs, excerpt, curl, warnings, observation } = result
    const hash = observation && digestOf(JSON.stringify(observation))
    return {
      endpointId,
      verdict,
      reason,
      detail,
      status,
      latencyMs,
      excerpt,
      curl,
      warnings,
      hash,
      observation,
      at: at.toISOString(),
    }
  })
  // Prepared, since Prisma would encode and decode the rows once more on the way.
  await select(db)`
    WITH probed AS (
      SELECT * FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS (
        "endpointId" int, verdict text, reason text, detail text, status int, "latencyMs" int,
        excerpt text, curl text, warnings text[], hash text, observation jsonb, at timestamptz)
    ), observed AS (
      INSERT INTO observations (hash, body)
      SELECT hash, observation FROM probed WHERE hash IS NOT NULL ORDER BY hash ON CONFLICT DO NOTHING
    )
    INSERT INTO probes (endpoint_id, run_id, verdict, reason, detail, status, latency_ms, excerpt, curl, warnings, observation_hash, probed_at)
    SELECT "endpointId", ${run.id}::int, verdict, reason, detail, status, "latencyMs", excerpt, curl, warnings, hash, at
    FROM probed ORDER BY "endpointId" ON CONFLICT DO NOTHING`
}

/** Whole hosts' nights, all or none: half of one could make a working service look down. */
export async function storeProbes(db: Database, run: Run, probed: Probed[]): Promise<void> {
  if (probed.length <= ROWS_PER_INSERT) return insertProbes(db, run, probed)
  await db.$transaction(async (tx) => {
    for (const chunk of chunked(probed, ROWS_PER_INSERT)) await insertProbes(tx, run, chunk)
  })
}
