import type { Run } from '@/lib/core/run'
import type { Protocol, Reason } from '@/lib/core/verdicts'
import { Prisma, type Queries } from '@/lib/db/client'
import { LISTED, MENTIONS } from '@/lib/ingest/listed'
import type { Observation } from '@/lib/protocols/observation'

export interface ListingRecord {
  name: string
  title: string
  description: string
  verified: boolean
}

export interface EndpointRecord {
  id: number
  serviceId: string
  host: string
  protocol: Protocol
  href: string
  /** The host itself, or a source that checks, has listed it, now or earlier. */
  isVouchedFor: boolean
  /** A source that checks lists it now, even if its owner has retired it. */
  isVerified: boolean
  /** Some listing that no ruling has struck names it, if only a delisted one. */
  isNamed: boolean
  /** Those in force, oldest first. None for an endpoint that is retired. */
  listings: ListingRecord[]
  /** Oldest first. */
  probes: [run: number, reason: Reason, latencyMs: number | null][]
  /** From the last confirmed probe, or else the last that saw anything. */
  observed: { run: number; hash: string; confirmed: boolean; body: Observation } | null
}

/** As much of an endpoint as its nights depend on. */
export type ProbedEndpoint = Pick<
  EndpointRecord,
  'id' | 'protocol' | 'isVouchedFor' | 'isVerified' | 'isNamed' | 'probes'
>

/** The ids of the next `count` services after the id `after`. */
export async function listServicesAfter(db: Queries, after: string, count: number): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT service_id AS id FROM endpoints WHERE service_id > ${after} ORDER BY service_id LIMIT ${count}`
  return rows.map(({ id }) => id)
}

/** A function that gives the evidence, up to this run, of any of these services. It is parsed only when asked for. */
export async function loadEndpoints(
  db: Queries,
  run: Run,
  ids: string[],
): Promise<(id: string) => EndpointRecord[]> {
  const probes = Prisma.sql`probes WHERE endpoint_id = endpoints.id AND run_id <= ${run.id}`
  const lastSeen = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`(
    SELECT run_id, reason, observation_hash FROM ${probes} AND observation_hash IS NOT NULL AND ${condition}
    ORDER BY run_id DESC LIMIT 1)`
  // The probes are spelt by hand, which takes a third of the time of the JSON functions. A reason is a plain word.
  const rows = await db.$queryRaw<{ id: string; endpoints: string }[]>`
    SELECT service.id, array_to_string(ARRAY(
      SELECT to_json(endpoint) FROM (
        SELECT id, service_id AS "serviceId", host, protocol, href, named.*,
          (SELECT coalesce(json_agg(json_build_object('name', name, 'title', title, 'description', description, 'verified', verified) ORDER BY listing_id), '[]')
            FROM ${LISTED} AS listed WHERE endpoint_id = endpoints.id) AS listings,
          ('[' || array_to_string(ARRAY(
            SELECT '[' || run_id::text || ',"' || reason || '",' || coalesce(latency_ms::text, 'null') || ']'
            FROM ${probes} ORDER BY run_id), ',') || ']')::json AS probes,
          (SELECT json_build_object('run', run_id, 'hash', hash, 'confirmed', reason = 'ok', 'body', body::text::json)
            FROM (${lastSeen(Prisma.sql`reason = 'ok'`)} UNION ALL ${lastSeen(Prisma.sql`true`)} LIMIT 1) AS last
            JOIN observations ON hash = observation_hash) AS observed
        FROM endpoints, LATERAL (
          SELECT coalesce(bool_or(verified OR source = 'well-known'), false) AS "isVouchedFor",
            coalesce(bool_or(verified AND is_current), false) AS "isVerified", count(*) > 0 AS "isNamed"
          FROM ${MENTIONS} AS mentions WHERE endpoint_id = endpoints.id AND NOT is_struck) AS named
        WHERE service_id = service.id ORDER BY id) AS endpoint), ',') AS endpoints
    FROM unnest(${ids}::text[]) AS service (id)`
  const texts = new Map(rows.map(({ id, endpoints }) => [id, endpoints]))
  return (id) => JSON.parse(`[${texts.get(id) ?? ''}]`)
}

export async function loadRunTimes(db: Queries): Promise<Map<number, Date>> {
  const runs = await db.run.findMany({ select: { id: true, asOf: true } })
  return new Map(runs.map(({ id, asOf }) => [id, asOf]))
}
