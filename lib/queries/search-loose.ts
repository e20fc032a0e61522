import type { Database } from '@/lib/db/client'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { findIdsHaving } from '@/lib/search/ids'
import { type Lookup, MAX_RESULTS, type Tied } from '@/lib/search/results'
import { categoriesOf } from '@/lib/search/subjects'
import type { Edition } from './edition'
import { literalWords } from './filters'
import { loadTablePage } from './table-page'

const SHORTEST_FRAGMENT = 3

function lookupOf(summary: string, tied: Tied[]): Lookup | null {
  return tied.length > 0 ? { summary, tied, isKnown: true, leads: [] } : null
}

async function byFragment(db: Database, query: string): Promise<Lookup | null> {
  if (query.length < SHORTEST_FRAGMENT) return null
  const ids = (await findIdsHaving(db, literalWords(query).join(''))).slice(0, MAX_RESULTS)
  return lookupOf(
    'Read as part of an address.',
    ids.map((id) => ({ id, closeness: 0, kind: 'name', reason: 'Part of its address', label: id })),
  )
}

async function byCategory(db: Database, edition: Edition, query: string): Promise<Lookup | null> {
  const strengths = categoriesOf(query)
  const category = CATEGORIES.find(({ id }) => strengths.get(id) === 1)
  if (!category) return null
  const { rows } = await loadTablePage(
    db,
    edition,
    { category: category.id },
    { offset: 0, limit: MAX_RESULTS },
  )
  return lookupOf(
    `No service has these words, which belong to the category “${category.label}”. These are its services.`,
    rows.map(({ id }) => ({ id, closeness: 0, kind: 'category', reason: 'Only its category' })),
  )
}

/** For a query that no word matches: the middle of an address, or a subject by another name or in another language. */
export async function lookUpLoosely(db: Database, edition: Edition, query: string): Promise<Lookup | null> {
  return (await byFragment(db, query)) ?? byCategory(db, edition, query)
}
