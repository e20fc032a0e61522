import type { Mode } from '@/lib/core/config'
import { arrayOf, dig, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { MAX_URL_LENGTH, readProbeUrl } from '../addresses'
import { LISTING_LIMITS, type Listing } from '../listing'
import type { Warning } from '../warnings'
import { type ListedTerms, readListedInput } from './listed-input'
import { MAX_OPTIONS, readOption } from './options'

function firstText(candidates: unknown[], maxLength: number): string {
  return candidates.map((candidate) => cleanText(candidate, maxLength)).find(Boolean) ?? ''
}

function addressOf(item: JsonObject): unknown {
  return (
    dig(item, 'resource', 'url') ?? item.resource ?? item.url ?? dig(arrayOf(item.accepts)[0], 'resource')
  )
}

export function readListedTerms(item: JsonObject): { terms: ListedTerms; warnings: Warning[] } {
  const { terms, warnings } = readListedInput(item)
  const entries = arrayOf(item.accepts).slice(0, MAX_OPTIONS)
  const options = entries
    .map((entry) => readOption(entry, 'either'))
    .filter((option) => typeof option !== 'string')
  if (options.length === 0) warnings.push('no_options')
  else if (options.length < entries.length) warnings.push('bad_option')
  if (item.x402Version !== 1 && item.x402Version !== 2) warnings.push('unknown_version')
  return { terms: { ...terms, options }, warnings }
}

/** One item of `/discovery/resources`, in any facilitator's dialect. The key is '' when it names no address. */
export function readBazaarItem(item: JsonObject, mode: Mode): Listing {
  const address = addressOf(item)
  const asListed = cleanText(address, MAX_URL_LENGTH)
  const url = readProbeUrl(address, mode)
  const { terms, warnings } = readListedTerms(item)
  const holders = [item, item.resource, ...arrayOf(item.accepts).slice(0, MAX_OPTIONS), item.metadata]
  const description = firstText(
    holders.map((holder) => dig(holder, 'description')),
    LISTING_LIMITS.descriptionLength,
  )
  if (!description) warnings.push('no_description')

  // A paid MCP tool quotes its terms only when called, so it is probed as the MCP server that it is.
  const isTool = item.type === 'mcp'
  const input = dig(item, 'extensions', 'bazaar', 'info', 'input')
  const tool = isTool
    ? firstText([dig(input, 'toolName'), dig(input, 'tool')], LISTING_LIMITS.nameLength)
    : ''
  const isUsable = typeof url !== 'string'
  return {
    key: `${isUsable ? url.href : asListed} ${tool}`.trim(),
    name: tool || (isUsable ? '' : cleanText(asListed, LISTING_LIMITS.nameLength)),
    title: firstText(
      [...holders.map((holder) => dig(holder, 'serviceName')), dig(item, 'metadata', 'provider')],
      LISTING_LIMITS.nameLength,
    ),
    description,
    // A facilitator lists a route once a payment for it has passed through.
    endpoints: isUsable
      ? [{ protocol: isTool ? 'mcp' : 'x402', url, asListed, verified: true, terms: isTool ? null : terms }]
      : [],
    skipReason: isUsable ? null : url,
    warnings,
  }
}
