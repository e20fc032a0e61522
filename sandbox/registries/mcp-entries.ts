import { isDelisted } from '../behaviour/lifetime'
import { releasesBy } from '../behaviour/releases'
import { SERVICES } from '../catalogue'
import { mcpPathOf, originOf } from '../catalogue/addresses'
import type { McpOffer, Service } from '../catalogue/types'
import { UNREACHABLE_SERVERS } from '../catalogue/unreachable'

/** One version of one server. */
export interface McpEntry {
  server: { name: string; version: string }
  status: 'active' | 'deprecated' | 'deleted'
  publishedOn: number
  updatedOn: number
  isLatest: boolean
}

export function mcpEntriesOn(night: number): McpEntry[] {
  const hosted = SERVICES.flatMap((service) =>
    service.mcp && !service.unlisted ? entriesOf(service, service.mcp, night) : [],
  )
  const unreachable = UNREACHABLE_SERVERS.map(
    (server): McpEntry => ({ server, status: 'active', publishedOn: -75, updatedOn: -75, isLatest: true }),
  )
  return [...hosted, ...unreachable]
}

function entriesOf(service: Service, offer: McpOffer, night: number): McpEntry[] {
  const { status, since } = statusOn(service, offer, night)
  const details = {
    title: service.name,
    description: service.description,
    remotes: [remote(service, offer)],
    ...(offer.repository && {
      repository: { url: `https://github.com/${offer.repository}`, source: 'github' },
    }),
  }
  return releasesBy(service, night).map((release, index, releases) => ({
    server: { name: registryName(service, offer), version: release.version, ...details },
    status,
    publishedOn: release.night,
    updatedOn: Math.max(release.night, since ?? release.night),
    isLatest: index === releases.length - 1,
  }))
}

function statusOn(
  service: Service,
  offer: McpOffer,
  night: number,
): { status: McpEntry['status']; since?: number } {
  if (isDelisted(service, night)) return { status: 'deleted', since: service.delistedOn }
  if (night >= (offer.deprecatedOn ?? Infinity)) return { status: 'deprecated', since: offer.deprecatedOn }
  return { status: 'active' }
}

function registryName({ host }: Service, { githubOrg, slug }: McpOffer): string {
  const namespace = githubOrg ? `io.github.${githubOrg}` : host.split('.').slice(-2).reverse().join('.')
  return `${namespace}/${slug}`
}

function remote(service: Service, { style, region }: McpOffer): object {
  const needsKey = service.character?.kind === 'gated' && service.character.by === 'api-key'
  return {
    type: style === 'http-sse' ? 'sse' : 'streamable-http',
    url: originOf(service) + mcpPathOf(service, region && '{region}'),
    ...(region && { variables: { region: { description: 'Where your data is kept', default: region } } }),
    ...(needsKey && { headers: [{ name: 'X-API-Key', isRequired: true, isSecret: true }] }),
  }
}
