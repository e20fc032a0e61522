import type { Slice } from '@/lib/core/collections'
import type { ListingSource } from '@/lib/core/sources'
import type { Database } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import type { SkipReason } from '@/lib/protocols/listing'
import { FragmentIndex } from '@/lib/search/fragments'
import type { Edition } from './edition'
import { literalWords, searchWords } from './filters'
import { keptForRun } from './kept'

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
  const columns = { id: true, source: true, name: true, description: true, skipReason: true }
  const [listings, total] = await Promise.all([
    db.listing.findMany({ where, select: columns, orderBy: { id: 'asc' }, skip: offset, take: limit }),
    db.listing.count({ where }),
  ])
  return { listings: listings as UnprobedListing[], total }
}

const loadTexts = keptForRun('unprobed texts', async (db) => {
  const rows = await select<{ text: string }>(db)`
    SELECT lower(concat_ws(' ', name, title, description)) AS text FROM listings
    WHERE skip_reason IS NOT NULL AND delisted_at IS NULL`
  return FragmentIndex.of(rows.map(({ text }) => text))
})

/** How many of them have a search's words. Only a run changes them, so they are read once for each. */
export async function countUnprobed(db: Database, edition: Edition, query: string): Promise<number> {
  return (await loadTexts(db, edition)).having(literalWords(query)).length
}
