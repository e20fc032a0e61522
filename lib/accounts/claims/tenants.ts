import type { Queries } from '@/lib/db/client'
import { MENTIONS } from '@/lib/ingest/listed'
import { hostOf, SHARED_HOSTS, serviceIdOf } from '@/lib/protocols/service-id'
import { FILE_PATH } from './places'

const MOST_REPOSITORIES = 20

/** The host and path under which a tenant publishes, or null if a file there would not be that tenant's own. */
export async function prefixOf(db: Queries, serviceId: string): Promise<string | null> {
  const endpoint = await db.endpoint.findFirst({ where: { serviceId }, orderBy: { id: 'asc' } })
  if (!endpoint) return null
  const url = new URL(endpoint.href)
  const path = SHARED_HOSTS.tenantPatterns.get(hostOf(url))?.exec(url.pathname)?.[0] ?? ''
  const prefix = hostOf(url) + path.replace(/\/$/, '')
  return serviceIdOf(new URL(`https://${prefix}${FILE_PATH}`)) === serviceId ? prefix : null
}

/** Those that its verified listings name. Anyone can make any other listing, of any URL with any repository. */
export async function repositoriesOf(db: Queries, serviceId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ repository: string }[]>`
    SELECT DISTINCT listings.repository FROM ${MENTIONS} AS mentions JOIN listings ON listings.id = listing_id
    WHERE service_id = ${serviceId} AND verified AND is_current AND NOT is_struck AND listings.repository IS NOT NULL
    ORDER BY 1 LIMIT ${MOST_REPOSITORIES}`
  return rows.map(({ repository }) => repository)
}

export function describeUnlisted(serviceId: string, repository: string): string {
  return `No verified listing of ${serviceId} names ${repository}.`
}
