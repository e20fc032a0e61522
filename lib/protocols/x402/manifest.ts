import { uniqueBy } from '@/lib/core/collections'
import { arrayOf, dig } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { readWebUrl } from '../addresses'
import { bareListing, LISTING_LIMITS, type Listing } from '../listing'
import { serviceIdOf } from '../service-id'
import { bareTerms, readMethod } from './listed-input'

export const MAX_MANIFEST_ROUTES = 1000

function readEntry(entry: unknown, manifestUrl: URL): Listing[] {
  const address =
    typeof entry === 'string' ? entry : (dig(entry, 'url') ?? dig(entry, 'resource') ?? dig(entry, 'path'))
  // Some manifests write an entry as "POST /route".
  const [, verb, target] =
    (typeof address === 'string' && /^(?:([A-Z]+) )?((?:\/|https?:).*)$/.exec(address)) || []
  const url = readWebUrl(target, manifestUrl)
  if (typeof url === 'string' || serviceIdOf(url) !== serviceIdOf(manifestUrl)) return []
  const listing =
    dig(entry, 'type') === 'mcp'
      ? bareListing({ protocol: 'mcp', url, terms: null })
      : bareListing({ protocol: 'x402', url, terms: bareTerms(readMethod(dig(entry, 'method') ?? verb)) })
  return [{ ...listing, description: cleanText(dig(entry, 'description'), LISTING_LIMITS.descriptionLength) }]
}

/** The routes that a host advertises in `/.well-known/x402`. It may speak only for itself. */
export function readManifest(document: unknown, manifestUrl: URL): Listing[] {
  const entries = [...arrayOf(dig(document, 'resources')), ...arrayOf(dig(document, 'endpoints'))]
  const listings = entries.slice(0, MAX_MANIFEST_ROUTES).flatMap((entry) => readEntry(entry, manifestUrl))
  return uniqueBy(listings, ({ key }) => key)
}
