import type { Slice } from '@/lib/core/collections'
import type { ListingSource } from '@/lib/core/sources'
import type { Database } from '@/lib/db/client'
import type { SkipReason } from '@/lib/protocols/listing'
import { searchWords } from './filters'

export interface UnprobedListing {
  id: number
  source: ListingSource
  name: string
  description: string
  skipReason: SkipReason
}

/** Listings that have nothing to probe. They get no rating, but can be found. */
export async function listUnprobed(
  db: Database,
  query: string | undefined,
  { offset, limit }: Slice,
): Promise<{ listings: UnprobedListing[]; total: number }> {
  const where = {
    skipReason: { not: null },
    delistedAt: null,
    AND: searchWords(query).map((word) => ({
      OR: ['name', 'title', 'description'].map((column) => ({
        [column]: { contains: word, mode: 'insensitive' },
      })),
    })),
  }
  const select = { id: true, source: true, name: true, description: true, skipReason: true }
  const [listings, total] = await Promise.all([
    db.listing.findMany({ where, select, orderBy: { id: 'asc' }, skip: offset, take: limit }),
    db.listing.count({ where }),
  ])
  return { listings: listings as UnprobedListing[], total }
}
