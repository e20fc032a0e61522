import { type Slice, sum } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import type { Tier } from '@/lib/scoring/rules'
import { WordIndex } from '@/lib/search/word-index'
import type { Edition } from './edition'
import { type ListFilters, literalWords } from './filters'
import { keptForRun } from './kept'
import { loadRunTable, passes, type TableRow } from './run-table'
import { comparing, orderOf } from './table-order'

export interface TablePage {
  rows: TableRow[]
  total: number
  /** Without the tier filter, so that each tier's tab can say what it holds. */
  tiers: Partial<Record<Tier, number>>
}

/** Up to this many rows are sorted. More are quicker to pick out of the whole table's order. */
const SORTED = 200

const loadSearchTexts = keptForRun('search texts', async (db, edition) => {
  const rows = await select<{ text: string }>(db)`
    SELECT search_text AS text FROM service_ratings WHERE run_id = ${edition.id} ORDER BY service_id`
  return WordIndex.of(rows.map(({ text }) => text))
})

function totalOf(tiers: TablePage['tiers'], { tier }: ListFilters): number {
  return tier ? (tiers[tier] ?? 0) : sum(Object.values(tiers))
}

/** A page of some rows that pass the filters, in the order that they come in. */
export function pageAmong(rows: TableRow[], filters: ListFilters, { offset, limit }: Slice): TablePage {
  const tiers: TablePage['tiers'] = {}
  for (const { facet } of rows) tiers[facet.tier] = (tiers[facet.tier] ?? 0) + 1
  const shown = filters.tier ? rows.filter(({ facet }) => facet.tier === filters.tier) : rows
  return { rows: shown.slice(offset, offset + limit), total: shown.length, tiers }
}

/** A page of the ranked table. */
export async function loadTablePage(
  db: Database,
  edition: Edition,
  filters: ListFilters,
  slice: Slice,
): Promise<TablePage> {
  const words = literalWords(filters.q)
  const table = await loadRunTable(db, edition)
  const { facets, facetPlaces } = table
  const rowAt = (index: number): TableRow => table.rows[index] as TableRow
  const having = words.length > 0 ? (await loadSearchTexts(db, edition)).having(words) : null
  if (having && having.length <= SORTED) {
    const rows = having.map(rowAt).filter(({ facet }) => passes(facet, filters))
    return pageAmong(rows.sort(comparing(filters)), filters, slice)
  }

  const counts = facets.map(({ count }) => (having ? 0 : count))
  const hasWords = having && new Uint8Array(facetPlaces.length)
  for (let at = 0; having && at < having.length; at++) {
    const index = having[at] as number
    const place = facetPlaces[index] as number
    counts[place] = (counts[place] as number) + 1
    if (hasWords) hasWords[index] = 1
  }
  const tiers: TablePage['tiers'] = {}
  const isShown = facets.map((facet, place) => {
    if (!counts[place] || !passes(facet, filters)) return false
    tiers[facet.tier] = (tiers[facet.tier] ?? 0) + counts[place]
    return !filters.tier || facet.tier === filters.tier
  })

  const total = totalOf(tiers, filters)
  const [order, end] = [orderOf(table, filters), Math.min(total, slice.offset + slice.limit)]
  const rows: TableRow[] = []
  for (let at = 0, passed = 0; passed < end; at++) {
    const index = order[at] as number
    if (!isShown[facetPlaces[index] as number] || hasWords?.[index] === 0) continue
    if (passed++ >= slice.offset) rows.push(rowAt(index))
  }
  return { rows, total, tiers }
}
