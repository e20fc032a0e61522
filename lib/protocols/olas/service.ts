import type { Mode } from '@/lib/core/config'
import { dig } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { LISTING_LIMITS, type Listing } from '../listing'
import { marketListing } from '../market-listing'

// Version 1, dag-pb and SHA-256, in hex: the contracts keep only the digest that follows.
const CID_PREFIX = 'f01701220'

/** A service of one chain's registry. A mech is a service that sells on the marketplace. */
export interface OlasService {
  /** In decimal. */
  id: string
  /** Of its metadata on IPFS. */
  cid: string | null
}

export function cidOf(hash: unknown): string | null {
  const isHash = typeof hash === 'string' && /^0x[\da-f]{64}$/i.test(hash) && BigInt(hash) !== 0n
  return isHash ? CID_PREFIX + hash.slice(2).toLowerCase() : null
}

/** One row of the subgraph's `meches`, whose id is its service's. Null when it is not. */
export function readMech(row: unknown): OlasService | null {
  const id = dig(row, 'id')
  if (typeof id !== 'string' || !/^(?:\d{1,18}|0x[\da-f]{1,15})$/.test(id)) return null
  const published = dig(row, 'service', 'metadata')
  const hash = dig(Array.isArray(published) ? published[0] : published, 'metadata')
  return { id: String(BigInt(id)), cid: cidOf(hash) ?? cidOf(dig(row, 'configHash')) }
}

/** `metadata` is null when the file could not be fetched. The title is the file's CID, which says when it changes. */
export function olasListing(
  { id, cid }: OlasService,
  chainLabel: string,
  metadata: unknown,
  mode: Mode,
): Listing {
  const name = cleanText(dig(metadata, 'name'), LISTING_LIMITS.nameLength) || `${chainLabel} service ${id}`
  const addresses = [{ url: dig(metadata, 'url') }]
  const listing = marketListing({ key: id, name, description: dig(metadata, 'description'), addresses }, mode)
  const isUnread = cid !== null && metadata === null
  return { ...listing, title: cid ?? '', ...(isUnread && { skipReason: 'unreadable', warnings: [] }) }
}
