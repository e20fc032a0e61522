import { uniqueBy } from '@/lib/core/collections'
import type { Mode } from '@/lib/core/config'
import { cleanText } from '@/lib/core/text'
import type { Protocol } from '@/lib/core/verdicts'
import { CARD_PATHS } from './a2a/card'
import { MAX_URL_LENGTH, readProbeUrl } from './addresses'
import { LISTING_LIMITS, type ListedEndpoint, type Listing, type SkipReason } from './listing'
import type { Warning } from './warnings'
import { bareTerms } from './x402/listed-input'

const MAX_ADDRESSES = 1000
const PLACEHOLDER = /\{[^{}]*\}/
const MCP_PATH = /\/mcp(?:\/sse)?\/?$/

export interface MarketAddress {
  url: unknown
  /** What the entry says is spoken there, if it says. */
  protocol?: Protocol
}

/** An entry of a market whose agents are hired through a protocol of its own. */
export interface MarketEntry {
  key: string
  name: unknown
  description: unknown
  addresses: MarketAddress[]
}

/** Only the paths that the protocols name themselves. A wrong guess would count against a sound service. */
function plainProtocol({ pathname }: URL): Protocol | null {
  if (CARD_PATHS.some((path) => pathname.endsWith(path))) return 'a2a'
  return MCP_PATH.test(pathname) ? 'mcp' : null
}

function readAddress(
  { url: text, protocol: declared }: MarketAddress,
  mode: Mode,
): ListedEndpoint | SkipReason {
  const url = readProbeUrl(text, mode)
  if (typeof url === 'string') return url
  const protocol = declared ?? plainProtocol(url)
  if (!protocol) return 'other_protocol'
  if (PLACEHOLDER.test(String(text))) return 'unfilled_template'
  const terms = protocol === 'x402' ? bareTerms(null) : null
  // None of these markets checks who owns a URL.
  return { protocol, url, asListed: cleanText(text, MAX_URL_LENGTH), verified: false, terms }
}

/** Makes endpoints of the addresses that are declared to be, or plainly are, MCP, A2A or x402. */
export function marketListing(entry: MarketEntry, mode: Mode): Listing {
  const read = entry.addresses.slice(0, MAX_ADDRESSES).map((address) => readAddress(address, mode))
  const usable = uniqueBy(
    read.filter((address) => typeof address !== 'string'),
    ({ protocol, url }) => `${protocol} ${url.href}`,
  )
  const endpoints = usable.slice(0, LISTING_LIMITS.endpoints)
  const reasons = read.filter((address) => typeof address === 'string').filter((one) => one !== 'no_url')
  const defect = reasons.find((reason) => reason !== 'other_protocol')
  const description = cleanText(entry.description, LISTING_LIMITS.descriptionLength)

  const warnings: Warning[] = []
  if (defect && endpoints.length > 0) warnings.push('unusable_remote')
  if (usable.length > endpoints.length || entry.addresses.length > read.length)
    warnings.push('too_many_remotes')
  if (!description) warnings.push('no_description')
  return {
    key: entry.key,
    name: cleanText(entry.name, LISTING_LIMITS.nameLength),
    title: '',
    description,
    endpoints,
    skipReason: endpoints.length > 0 ? null : (defect ?? reasons[0] ?? 'no_url'),
    warnings,
  }
}
