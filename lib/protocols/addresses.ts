import ipaddr from 'ipaddr.js'
import type { Mode } from '@/lib/core/config'
import { hostOf } from './service-id'

export const MAX_URL_LENGTH = 2048
const MAX_HOST_LENGTH = 253

// Names that never belong to a public host: RFC 6761, 6762, 7686, 8375 and ICANN's .internal.
const PRIVATE_NAME = /\.(?:localhost|local|localdomain|internal|home\.arpa|onion|invalid|test)$/
const SANDBOX_SUFFIX = '.test'
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3')

export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false
  // process() unwraps an IPv4 address mapped into IPv6.
  const ip = ipaddr.process(address)
  return ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(GLOBAL_IPV6))
}

/** Whether a mode may contact this host, judged with no lookup. The sandbox contacts only itself. */
export function isReachableHost(url: URL, mode: Mode): boolean {
  const host = hostOf(url).replace(/^\[|\]$/g, '')
  if (mode === 'sandbox') return host.endsWith(SANDBOX_SUFFIX)
  // The URL parser has already respelt every IP address, and asking ipaddr.js about a name costs an exception.
  return /^[\d.]+$|:/.test(host) ? isPublicAddress(host) : host.includes('.') && !PRIVATE_NAME.test(host)
}

/** For a host that is known only by its name. The sandbox has no certificates. */
export function schemeOf(mode: Mode): 'http' | 'https' {
  return mode === 'sandbox' ? 'http' : 'https'
}

/** Unlike `new URL(path, base)`, it keeps the base's own path and query. */
export function urlUnder(base: URL | string, path: string): URL {
  const url = new URL(base)
  url.pathname = url.pathname.replace(/\/$/, '') + path
  return url
}

export const URL_DEFECTS = {
  no_url: 'gives no URL',
  bad_url: 'is not a valid URL',
  not_http: 'is not an http or https URL',
  url_too_long: `is longer than ${MAX_URL_LENGTH} characters`,
  url_credentials: 'holds a user name or password',
  private_host: 'is not on a public host',
} as const
export type UrlDefect = keyof typeof URL_DEFECTS

/** An http(s) URL from a stranger, or what is wrong with it. */
export function readWebUrl(text: unknown, base?: URL): URL | UrlDefect {
  if (typeof text !== 'string' || text.trim() === '') return 'no_url'
  if (text.length > MAX_URL_LENGTH) return 'url_too_long'
  const url = URL.parse(text, base?.href)
  if (!url) return 'bad_url'
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'not_http'
  if (url.href.length > MAX_URL_LENGTH) return 'url_too_long'
  if (url.username || url.password) return 'url_credentials'
  // The URL standard lets `{`, `$` and `~` into a hostname. DNS does not, and `~` would forge a tenant's id.
  const isHostname = /^(?:[\w-]+\.)*[\w-]+\.?$|^\[[\da-f:]+\]$/.test(url.hostname)
  return isHostname && url.hostname.length <= MAX_HOST_LENGTH ? url : 'bad_url'
}

/** The same for an address that may have been written without its scheme. */
export function readLooseUrl(text: string): URL | UrlDefect {
  return readWebUrl(text === '' || text.includes('://') ? text : `https://${text}`)
}

export function readProbeUrl(text: unknown, mode: Mode): URL | UrlDefect {
  const url = readWebUrl(text)
  return typeof url === 'string' || isReachableHost(url, mode) ? url : 'private_host'
}
