import type { Mode } from '@/lib/core/config'
import { arrayOf, dig, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { LISTING_LIMITS, type Listing } from '../listing'
import { marketListing } from '../market-listing'

/** One row of `/api/agents`. The key is its id, or '' when it has none. Its job counts and rates are not read. */
export function readVirtualsAgent(agent: JsonObject, mode: Mode): Listing {
  const { id, name, description, resources } = agent
  const key = cleanText(typeof id === 'number' ? String(id) : id, LISTING_LIMITS.nameLength)
  // Jobs are ordered through an escrow contract, so resources are an agent's only addresses.
  const addresses = arrayOf(resources).map((resource) => ({ url: dig(resource, 'url') }))
  const listing = marketListing({ key, name, description, addresses }, mode)
  return agent.isHidden === true ? { ...listing, endpoints: [], skipReason: 'hidden', warnings: [] } : listing
}
