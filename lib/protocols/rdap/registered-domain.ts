import { getDomain, parse } from 'tldts'
import { isTenant } from '../service-id'

/** Hosting, tunnel and wildcard DNS domains that give anyone a subdomain, and that the Public Suffix List lacks. */
export const PLATFORMS: ReadonlySet<string> = new Set([
  'alpic.live',
  'azurecontainerapps.io',
  'dev-mypinata.cloud',
  'devtunnels.ms',
  'fastmcp.app',
  'glitch.me',
  'koyeb.app',
  'lhr.life',
  'loca.lt',
  'localcan.dev',
  'modal.run',
  'mypinata.cloud',
  'n8n.cloud',
  'nip.io',
  'pinggy.link',
  'railway.app',
  'serveo.net',
  'sslip.io',
  'substack.com',
  'uicp.fun',
  'zuplo.app',
  'zuplo.dev',
])

export type RegisteredDomain = { name: string } | { name: null; gap: 'tenant' | 'no_domain' }

/** The domain whose age is a service's own. A service id is already in lower case and punycode. */
export function registeredDomainOf(serviceId: string): RegisteredDomain {
  if (isTenant(serviceId)) return { name: null, gap: 'tenant' }
  const name = getDomain(serviceId)
  if (name === null) return { name, gap: 'no_domain' }
  const isPlatform = PLATFORMS.has(name) || parse(serviceId, { allowPrivateDomains: true }).isPrivate
  return isPlatform && name !== serviceId ? { name: null, gap: 'tenant' } : { name }
}
