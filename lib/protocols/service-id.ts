import { getDomain } from 'tldts'

/**
 * Hosts on which strangers publish side by side. Each tenant there is a service of its own.
 * Raise `version` with any change: the next run then regroups endpoints and keeps the old ids as aliases.
 */
export const SHARED_HOSTS: { version: number; tenantPatterns: ReadonlyMap<string, RegExp> } = {
  version: 1,
  tenantPatterns: new Map([
    ['server.smithery.ai', /^\/(?:@([\w.-]+)\/)?([\w.-]+)(?:\/|$)/],
    ['shared.hosting.test', /^\/@([\w.-]+)\/([\w.-]+)(?:\/|$)/],
  ]),
}

const SERVICE_ID = /^[\w.~:[\]-]{1,2048}$/

/** Whether any service could have this id. */
export function isServiceId(text: string): boolean {
  return SERVICE_ID.test(text)
}

/** A host is the same in any case. A tenant's name is not. */
export function foldServiceId(id: string): string {
  return id.replace(/^[^~]+/, (host) => host.toLowerCase())
}

const SITE_FILES = /^\/(?:\.well-known\/|robots\.txt$)/

/** The hostname without port or root dot, so that neither spelling makes a second service. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '')
}

/** The host, or `host~tenant` on a shared host. */
export function serviceIdOf(url: URL): string {
  const host = hostOf(url)
  const tenant = SITE_FILES.test(url.pathname)
    ? null
    : SHARED_HOSTS.tenantPatterns.get(host)?.exec(url.pathname)
  return [host, ...(tenant?.slice(1).filter(Boolean) ?? [])].join('~')
}

export function isTenant(serviceId: string): boolean {
  return serviceId.includes('~')
}

function domainOf(host: string): string {
  return getDomain(host, { allowPrivateDomains: true }) ?? host
}

/** Who controls a service: its registrable domain, or on a shared host the tenant itself. */
export function ownerOf(serviceId: string): string {
  return isTenant(serviceId) || SHARED_HOSTS.tenantPatterns.has(serviceId) ? serviceId : domainOf(serviceId)
}

/** Whether one party controls both addresses. Tenants of a platform, by subdomain or by path, are apart. */
export function sameOwner(one: URL, other: URL): boolean {
  return ownerOf(serviceIdOf(one)) === ownerOf(serviceIdOf(other))
}
