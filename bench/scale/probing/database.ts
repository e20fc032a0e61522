import { chunked } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { storeListings } from '@/lib/ingest/store'
import { bareListing, type Listing } from '@/lib/protocols/listing'
import { readBazaarItem } from '@/lib/protocols/x402/bazaar-item'
import { factOf, termsOf } from './documents'
import { type Endpoint, type Host, KINDS, reasonFor } from './population'

const LISTINGS_PER_WRITE = 2000

export interface Stored {
  probes: number
  /** Endpoints with no probe, or one with the wrong reason or facts, or with a tool list that was not kept. */
  wrong: number
  /** Those of them that answer, and were found down. */
  blamed: number
  /** Of the confirmed probes, in order. */
  latencies: number[]
}

interface Row {
  href: string
  verdict: string
  reason: string
  latencyMs: number | null
  fact: string | null
}

function listingOf(endpoint: Endpoint): Listing {
  const { protocol } = KINDS[endpoint.kind]
  if (protocol === 'x402') return readBazaarItem(termsOf(endpoint), 'sandbox')
  return bareListing({ protocol, url: new URL(endpoint.href), terms: null })
}

/** Leaves the database as its first sweep would. */
export async function listAll(db: Database, hosts: Host[]): Promise<void> {
  const sighting = { source: 'bazaar', feed: 'bazaar:farm', at: new Date() }
  const endpoints = hosts.flatMap((host) => host.endpoints)
  for (const some of chunked(endpoints, LISTINGS_PER_WRITE))
    await storeListings(db, sighting, some.map(listingOf))
  await db.$executeRaw`ANALYZE listings, listed_endpoints, endpoints`
}

/** Holds what was stored against what the farm serves. */
export async function checkStored(db: Database, hosts: Host[]): Promise<Stored> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT href, verdict, reason, latency_ms AS "latencyMs",
      coalesce(body ->> 'skillCount', body #>> '{options,0,amount}',
        (SELECT body ->> 'toolCount' FROM contents WHERE hash = body ->> 'toolsHash')) AS fact
    FROM probes JOIN endpoints ON endpoints.id = endpoint_id LEFT JOIN observations ON hash = observation_hash`
  const byHref = new Map(rows.map((row) => [row.href, row]))
  const wrong = hosts
    .flatMap((host) => host.endpoints)
    .filter((endpoint) => {
      const [row, reason] = [byHref.get(endpoint.href), reasonFor(endpoint)]
      return row?.reason !== reason || (reason === 'ok' && row.fact !== factOf(endpoint))
    })
  return {
    probes: rows.length,
    wrong: wrong.length,
    blamed: wrong.filter(({ href, hangs }) => !hangs && byHref.get(href)?.verdict === 'down').length,
    latencies: rows
      .flatMap(({ reason, latencyMs }) => (reason === 'ok' ? (latencyMs ?? []) : []))
      .sort((one, other) => one - other),
  }
}
