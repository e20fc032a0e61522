import { REASONS, type Reason } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import { LISTED } from '@/lib/ingest/listed'
import { isCounted, outcomeOf } from '@/lib/scoring/uptime'

const COUNTED = (Object.keys(REASONS) as Reason[]).filter((reason) => isCounted(outcomeOf(reason)))

interface Route {
  id: number
  /** It is probed all the same, since the service has no other left. */
  isRetired: boolean
  /** Whether its latest counted probe confirmed. Null if none has counted. */
  isWorking: boolean | null
}

/** The endpoints of a service that the next run would probe: the failing first, and the working last. */
export function listProbedRoutes(db: Queries, serviceId: string): Promise<Route[]> {
  return db.$queryRaw`
    SELECT id, "isRetired", "isWorking"
    FROM (
      SELECT DISTINCT endpoint_id AS id, is_retired AS "isRetired"
      FROM ${LISTED} AS listed WHERE service_id = ${serviceId}) AS routes
    LEFT JOIN LATERAL (
      SELECT reason = 'ok' AS "isWorking" FROM probes
      WHERE endpoint_id = routes.id AND reason = ANY (${COUNTED}::text[])
      ORDER BY run_id DESC LIMIT 1) AS latest ON true
    ORDER BY "isWorking" IS TRUE, "isWorking" IS NULL, id`
}
