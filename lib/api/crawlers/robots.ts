import type { Config } from '@/lib/core/config'
import { textReply } from './reply'

/** Filters, sorts and pages combine without end. The sitemap leads to every page that they do. */
const CLOSED = ['/*?', '/dashboard', '/queue', '/operator', '/sign-in', '/claims/']

/** These take a query too. The longest rule that matches decides, so each is longer than `/*?`. */
const OPEN = ['/api/', '/mcp', '/sitemap.xml', '/_next/', '/icon.svg', '/*/preview.png', '/audits/*?latest$']

/** They fetch only the one link that someone has shared, such as a comparison. */
const UNFURLERS = ['Twitterbot', 'facebookexternalhit', 'LinkedInBot']

/** The same in the sandbox, whose pages say `noindex`: a crawler must be let in to read that. */
export function robotsOf(config: Config): Response {
  const lines = [
    'User-agent: *',
    ...OPEN.map((path) => `Allow: ${path}`),
    ...CLOSED.map((path) => `Disallow: ${path}`),
    '',
    ...UNFURLERS.map((agent) => `User-agent: ${agent}`),
    'Allow: /',
    '',
    `Sitemap: ${config.publicUrl}/sitemap.xml`,
  ]
  return textReply(lines, 'text/plain')
}
