import { REASONS, type Reason } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import { isCounted, outcomeOf } from '@/lib/scoring/uptime'

const COUNTED = (Object.keys(REASONS) as Reason[]).filter((reason) => isCounted(outcomeOf(reason)))

export interface Route {
  id: number
  /** Whether its latest counted probe confirmed. Null if none has counted. */
  isWorking: boolean | null
}

/** A service's endpoints that are listed and not retired: the failing first, and the working last. */
export function listRoutesInService(db: Queries, serviceId: string): Promise<Route[]> {
  return db.$queryRaw`
    SELECT id, "isWorking" FROM endpoints
    LEFT JOIN LATERAL (
      SELECT reason = 'ok' AS "isWorking" FROM probes
      WHERE endpoint_id = endpoints.id AND reason = ANY (${COUNTED}::text[])
      ORDER BY run_id DESC LIMIT 1) AS latest ON true
    WHERE service_id = ${serviceId}
      AND EXISTS (
        SELECT FROM listed_endpoints JOIN listings ON listings.id = listing_id
        WHERE endpoint_id = endpoints.id AND delisted_at IS NULL)
      AND NOT EXISTS (SELECT FROM retirements WHERE endpoint_id = endpoints.id AND is_in_force)
    ORDER BY "isWorking" IS TRUE, "isWorking" IS NULL, id`
}
