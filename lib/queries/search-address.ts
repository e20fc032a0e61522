import { checkPath, servicePath, withQuery } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { hostOf, isTenant, ownerOf, SHARED_HOSTS } from '@/lib/protocols/service-id'
import type { PastedAddress } from '@/lib/search/identifiers'
import { findIdsHaving } from '@/lib/search/ids'
import type { Lead, Lookup, Tied } from '@/lib/search/results'
import type { Edition } from './edition'
import { loadRunTable } from './run-table'

const MAX_NEIGHBOURS = 3000

/** The ids that a pasted one may stand for: in another case, with or without `www.`, or since a regrouping. */
async function findSpellings(db: Database, { serviceId, url }: PastedAddress): Promise<string[]> {
  const bare = hostOf(url).replace(/^www\./, '')
  const tenant = serviceId.slice(hostOf(url).length)
  const spellings = [bare, `www.${bare}`].map((host) => `${host}${tenant}`.toLowerCase())
  const rows = await lookUp<{ id: string }>(db)`
    SELECT service_id AS id FROM endpoints
    WHERE host IN (${bare}, ${`www.${bare}`}) AND lower(service_id) = ANY (${spellings}::text[])
    UNION SELECT service_id FROM service_aliases WHERE id = ${serviceId} ORDER BY id`
  return rows
    .map(({ id }) => id)
    .sort((one, other) => Number(other === serviceId) - Number(one === serviceId))
}

/** The services under a domain, or on a shared host. A tenant has no neighbours: they are strangers to it. */
async function findNeighbours(db: Database, serviceId: string): Promise<string[]> {
  if (isTenant(serviceId)) return []
  const domain = ownerOf(serviceId)
  return (await findIdsHaving(db, domain))
    .filter((id) => `.${id.split('~')[0]}`.endsWith(`.${domain}`))
    .slice(0, MAX_NEIGHBOURS)
}

/** Its scheme, case, query and trailing slash aside. */
async function findEndpoints(
  db: Database,
  edition: Edition,
  ids: string[],
  url: URL,
): Promise<Map<string, string>> {
  const rows = await lookUp<{ id: string; href: string }>(db)`
    SELECT DISTINCT ON (rated.service_id) rated.service_id AS id, href
    FROM endpoint_ratings AS rated JOIN endpoints ON endpoints.id = endpoint_id
    WHERE run_id = ${edition.id} AND rated.service_id = ANY (${ids}::text[]) AND is_listed
      AND lower(rtrim(substring(href FROM '^[a-z]+://[^/]+([^?#]*)'), '/')) = lower(rtrim(${url.pathname}, '/'))
    ORDER BY rated.service_id, href = ${url.href} DESC, endpoints.id`
  return new Map(rows.map(({ id, href }) => [id, href]))
}

function leadsOf({ kind, url }: PastedAddress, isHostKnown: boolean, endpoint?: string): Lead[] {
  const check: Lead = {
    kind: 'check',
    label: 'Check it before paying',
    path: checkPath(endpoint ?? url.href),
  }
  const submit: Lead = {
    kind: 'submit',
    label: 'Submit it to be rated',
    path: withQuery('/submit', { url: url.href }),
  }
  if (kind === 'url') return endpoint ? [check] : [check, submit]
  const words = hostOf(url).replaceAll('.', ' ')
  return isHostKnown
    ? []
    : [submit, { kind: 'search', label: 'Search for its words', path: withQuery('/', { q: words }) }]
}

export async function lookUpAddress(db: Database, edition: Edition, pasted: PastedAddress): Promise<Lookup> {
  const { kind, url, serviceId } = pasted
  const [own, neighbours] = await Promise.all([findSpellings(db, pasted), findNeighbours(db, serviceId)])
  const [endpoints, { byId }] = await Promise.all([
    kind === 'url' ? findEndpoints(db, edition, own, url) : new Map<string, string>(),
    loadRunTable(db, edition),
  ])
  const isShared = SHARED_HOSTS.tenantPatterns.has(serviceId)
  const tied = [
    ...own.map((id, index): Tied => {
      const label = endpoints.get(id)
      return label
        ? { id, closeness: index, kind: 'endpoint', reason: 'Its endpoint', label }
        : { id, closeness: own.length + index, kind: 'host', reason: 'Its address', label: id }
    }),
    ...neighbours.map((id): Tied => {
      const reason = isTenant(id) ? 'A tenant of the shared host' : 'Under the domain'
      const label = isTenant(id) ? id.split('~')[0] : ownerOf(serviceId)
      return {
        id,
        closeness: 2 * own.length + Number(!id.endsWith(`.${serviceId}`)),
        kind: 'domain',
        reason,
        label,
      }
    }),
  ]

  const leads = leadsOf(pasted, tied.length > 0, own.map((id) => endpoints.get(id)).find(Boolean))
  const sentences = [
    kind === 'url' ? `Read as a URL of ${serviceId}.` : `Read as the host or domain ${serviceId}.`,
  ]
  if (own[0] && !own.some((id) => byId.get(id)?.facet.isListed)) {
    sentences.push('That service is not ranked: it is waiting for its first run, or no longer listed.')
    leads.unshift({ kind: 'service', label: 'Its page', path: servicePath(own[0]) })
  } else if (tied.length === 0) sentences.push('We know no service there.')
  else if (own.length === 0 && !isShared && kind === 'url')
    sentences.push('We know no service on that host, only others of its domain.')
  else if (kind === 'url' && endpoints.size === 0)
    sentences.push('It is not among the endpoints that we probe.')
  return { tied, isKnown: tied.length > 0, summary: sentences.join(' '), leads }
}
