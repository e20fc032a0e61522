import { Prisma } from '@/lib/db/client'
import { CORRECTIONS_IN_FORCE } from '@/lib/disputes/corrections'

/**
 * A subquery: each listing with each endpoint that it names. `is_current` while its source still has it, and
 * `is_struck` while a ruling says that it does not speak of that service, which no sweep can undo.
 */
export const MENTIONS = Prisma.sql`(
  SELECT endpoints.id AS endpoint_id, service_id, host, protocol, href, listing_id, verified, terms,
    source, feed, name, title, description, warnings, delisted_at IS NULL AS is_current,
    (service_id, listing_id) IN (
      SELECT subject, (remedy ->> 'listingId')::int FROM ${CORRECTIONS_IN_FORCE} AS corrected
      WHERE remedy ->> 'kind' = 'listing') AS is_struck
  FROM listed_endpoints JOIN listings ON listings.id = listing_id JOIN endpoints ON endpoints.id = endpoint_id)`

const STANDING = Prisma.sql`(
  SELECT *, EXISTS (SELECT FROM retirements WHERE endpoint_id = mentions.endpoint_id AND is_in_force) AS is_retired
  FROM ${MENTIONS} AS mentions WHERE is_current AND NOT is_struck)`

/**
 * A subquery: the mentions by which endpoints are listed. Retirements are ignored where they would leave a service
 * with nothing, or it could vanish from probing. `OFFSET 0` makes the planner look that up for each retired endpoint,
 * and not work it out for the whole index.
 */
export const LISTED = Prisma.sql`(
  SELECT * FROM ${STANDING} AS own
  WHERE NOT is_retired
    OR NOT EXISTS (SELECT FROM ${STANDING} AS other WHERE service_id = own.service_id AND NOT is_retired OFFSET 0))`
