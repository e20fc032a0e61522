import type { Run } from '@/lib/core/run'
import type { Protocol } from '@/lib/core/verdicts'
import { Prisma, type Queries } from '@/lib/db/client'
import { CHANGES } from '@/lib/policy/changes'
import type { Observation } from '@/lib/protocols/observation'

/** What one confirmed probe saw. */
export interface Sighting {
  at: string
  /** The probe's curl line. */
  request: string
  body: Observation
}

export interface SightedEndpoint {
  id: number
  serviceId: string
  protocol: Protocol
  href: string
  /** Its host's own file lists it, or a source that checked who holds the host. A Bazaar checks only for a payment. */
  isOwnListing: boolean
  /** Newest first: this run's, the one before, and for a paid route enough more to tell whether it rotates. */
  sightings: [Sighting, Sighting, ...Sighting[]]
}

export interface Suspect {
  id: number
  serviceId: string
}

/** A condition on `body`: it is no list of tools that was cut short or gated. */
const IS_WHOLE = Prisma.sql`body -> 'toolListComplete' IS DISTINCT FROM 'false'`

/** As much of `body` as a change can be of. Listed terms, versions and signatures are no part of it. */
const GIST = Prisma.sql`coalesce(body -> 'options', body -> 'skills', body -> 'toolsHash', body -> 'tools')`

/** A subquery on `endpoints`. A run that was given up told nobody what it saw, so its probes are passed over. */
export function sightingsUpTo(run: Run, count: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT run_id, as_of, curl, body FROM probes
    JOIN runs ON runs.id = run_id JOIN observations ON hash = observation_hash
    WHERE endpoint_id = endpoints.id AND run_id <= ${run.id} AND reason = 'ok'
      AND (published_at IS NOT NULL OR run_id = ${run.id}) AND ${IS_WHOLE}
    ORDER BY run_id DESC LIMIT ${count})`
}

/** The endpoints that confirmed in a rated run, less those that showed the very same in the run before it. */
export function findSuspects(db: Queries, run: Run, last: Run): Promise<Suspect[]> {
  return db.$queryRaw`
    SELECT endpoint_id AS id, service_id AS "serviceId" FROM endpoint_ratings AS tonight
    WHERE run_id = ${run.id} AND reason = 'ok' AND observed_at = ${run.asOf} AND NOT EXISTS (
      SELECT FROM endpoint_ratings WHERE run_id = ${last.id} AND endpoint_id = tonight.endpoint_id
        AND reason = 'ok' AND observed_at = ${last.asOf} AND observation_hash = tonight.observation_hash)`
}

/** The same for each published run from `first` on, whose ratings are gone. It reads every probe once. */
export function findPastSuspects(db: Queries, first: Run): Promise<(Suspect & { runId: number })[]> {
  return db.$queryRaw`
    SELECT endpoint_id AS id, service_id AS "serviceId", run_id AS "runId" FROM (
      SELECT endpoint_id, run_id,
        observation_hash <> lag(observation_hash) OVER (PARTITION BY endpoint_id ORDER BY run_id) AS differs
      FROM probes
      WHERE reason = 'ok' AND run_id = ANY (ARRAY(SELECT id FROM runs WHERE published_at IS NOT NULL))) AS seen
    JOIN endpoints ON endpoints.id = endpoint_id WHERE differs AND run_id >= ${first.id}`
}

/** Those of these endpoints whose terms or tools, as this run saw them, are not as they were last seen. */
export function loadSighted(db: Queries, run: Run, ids: number[]): Promise<SightedEndpoint[]> {
  const needed = Prisma.sql`CASE protocol WHEN 'x402' THEN ${CHANGES.rotation.quotes + 1}::int ELSE 2 END`
  return db.$queryRaw`
    SELECT id, service_id AS "serviceId", protocol, href,
      EXISTS (
        SELECT FROM listed_endpoints JOIN listings ON listings.id = listing_id
        WHERE endpoint_id = endpoints.id AND (source = 'well-known' OR (verified AND source <> 'bazaar'))) AS "isOwnListing",
      (SELECT json_agg(json_build_object('at', as_of, 'request', curl, 'body', body - 'listedOptions') ORDER BY run_id DESC)
        FROM ${sightingsUpTo(run, needed)} AS sighted) AS sightings
    FROM endpoints WHERE id = ANY (${ids}::int[]) AND (
      SELECT max(run_id) = ${run.id} AND count(DISTINCT ${GIST}) = 2
      FROM ${sightingsUpTo(run, Prisma.sql`2`)} AS sighted)
    ORDER BY id`
}
