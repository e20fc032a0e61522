import { sightingsUpTo } from '@/lib/changes/sightings'
import { groupBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { Prisma, type Queries } from '@/lib/db/client'
import { MENTIONS } from '@/lib/ingest/listed'
import { CHANGES } from '@/lib/policy/changes'
import type { CitedEndpoint } from './needed'

/** A subquery on `endpoints`: the runs of the probes that a quote, an audit, a cached rating or the next change reads. */
function namedRuns(run: Run): Prisma.Sql {
  return Prisma.sql`
    SELECT id FROM runs WHERE as_of = ANY (ARRAY(
      SELECT unnest(ARRAY[first_at, last_at]) FROM quotes WHERE endpoint_id = endpoints.id
      UNION ALL
      SELECT issued_at FROM dossiers JOIN audits ON dossier_id = dossiers.id WHERE endpoint_id = endpoints.id
      UNION ALL
      SELECT observed_at FROM endpoint_ratings WHERE endpoint_id = endpoints.id AND run_id = ANY (ARRAY(
        SELECT generate_series((SELECT min(run_id) FROM endpoint_ratings), ${run.id}::int)))))
    UNION
    SELECT run_id FROM ${sightingsUpTo(run, Prisma.sql`${CHANGES.rotation.quotes + 1}::int`)} AS sighted`
}

/** The endpoints of those of these services that have a probe as old as the run `lastExpired`, by service. */
export async function loadCitedEndpoints(
  db: Queries,
  run: Run,
  services: string[],
  lastExpired: number,
): Promise<Map<string, CitedEndpoint[]>> {
  // Cases and replies are found by endpoint, since regrouping may have changed its service.
  const endpoints = await db.$queryRaw<(CitedEndpoint & { serviceId: string })[]>`
    WITH answered AS (
      SELECT split_part(target, ':', 2)::int AS id, array_agg(split_part(target, ':', 3)::int) AS runs
      FROM (SELECT target FROM cases UNION SELECT target FROM replies) AS named
      WHERE target LIKE 'probe:%' GROUP BY 1)
    SELECT id, service_id AS "serviceId", protocol, true AS "isVouchedFor", false AS "isVerified",
      EXISTS (SELECT FROM ${MENTIONS} AS mentions WHERE endpoint_id = endpoints.id AND NOT is_struck) AS "isNamed",
      (SELECT coalesce(json_agg(json_build_array(run_id, reason, NULL) ORDER BY run_id), '[]')
        FROM probes WHERE endpoint_id = endpoints.id) AS probes,
      answered.runs || ARRAY(${namedRuns(run)}) AS cited
    FROM endpoints LEFT JOIN answered USING (id)
    WHERE service_id = ANY (ARRAY(
      SELECT service_id FROM endpoints WHERE service_id = ANY (${services}::text[])
        AND (SELECT min(run_id) FROM probes WHERE endpoint_id = endpoints.id) <= ${lastExpired}))
    ORDER BY service_id, id`
  return groupBy(endpoints, ({ serviceId }) => serviceId)
}
