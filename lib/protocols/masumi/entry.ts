import type { Mode } from '@/lib/core/config'
import { arrayOf, dig, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { readProbeUrl } from '../addresses'
import { LISTING_LIMITS, type Listing } from '../listing'
import { type MarketAddress, marketListing } from '../market-listing'

/** Unless it is asked for them all, the registry gives only the agents that passed its last health check. */
export const MASUMI_STATUSES = ['Online', 'Offline', 'Deregistered', 'Invalid']

/** Whether its token was burnt, or a newer version of the agent has taken its place. */
export function isWithdrawn(entry: unknown): boolean {
  return dig(entry, 'status') === 'Deregistered' || Boolean(dig(entry, 'supersededByAgentIdentifier'))
}

/** Where an entry keeps the list of its paid routes, if it has one that we may fetch. */
export function manifestUrlOf(entry: unknown, mode: Mode): URL | null {
  const url = readProbeUrl(dig(entry, 'x402ResourcesUrl'), mode)
  return typeof url === 'string' ? null : url
}

function addressesOf(entry: JsonObject, manifest: unknown): MarketAddress[] {
  const resources = arrayOf(dig(manifest, 'resources'))
  // A payment source on Cardano is Masumi's own escrow. Those on EVM chains are x402.
  const sold = arrayOf(entry.SupportedPaymentSources).filter((source) => dig(source, 'chain') === 'EVM')
  return [
    { url: dig(entry, 'A2A', 'agentCardUrl'), protocol: 'a2a' },
    ...[...resources, ...sold].map(
      (route): MarketAddress => ({
        url: dig(route, 'resource'),
        protocol: dig(route, 'type') === 'mcp' ? 'mcp' : 'x402',
      }),
    ),
    { url: entry.apiBaseUrl },
    { url: entry.openApiSpecUrl },
  ]
}

/**
 * One registry entry, with its x402 manifest where that could be fetched. The key is its `agentIdentifier`, or ''
 * when it has none. The registry's own uptime counts are not read.
 */
export function readMasumiEntry(entry: JsonObject, mode: Mode, manifest?: unknown): Listing {
  const key = cleanText(entry.agentIdentifier, LISTING_LIMITS.nameLength)
  const { name, description, x402ResourcesUrl } = entry
  const listing = marketListing({ key, name, description, addresses: addressesOf(entry, manifest) }, mode)
  if (listing.skipReason !== 'no_url' || !x402ResourcesUrl) return listing
  const url = readProbeUrl(x402ResourcesUrl, mode)
  return { ...listing, skipReason: typeof url === 'string' ? url : 'unreadable' }
}
