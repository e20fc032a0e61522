import { breathe } from '@/lib/core/breathe'
import { chunked } from '@/lib/core/collections'
import { perProcess } from '@/lib/core/per-process'
import type { Database } from '@/lib/db/client'
import { loadPostings } from '@/lib/search/kept-postings'
import { type Names, namesOf } from '@/lib/search/names'
import type { Postings } from '@/lib/search/postings'
import type { Edition } from './edition'
import { type Facet, loadRunTable, type RunTable, type TableRow } from './run-table'

const ROWS_AT_ONCE = 200

/** The search documents, each beside its service's row if the run rated it. */
export interface Searchable {
  postings: Postings
  rows: (TableRow | undefined)[]
  /** The rows' own, side by side, since a search reads thousands. */
  facets: (Facet | undefined)[]
  ranks: Uint32Array
  names: (Names | undefined)[]
}

async function join({ byId }: RunTable, postings: Postings): Promise<Searchable> {
  const rows = postings.documents.map(({ id }) => byId.get(id))
  const names: Searchable['names'] = []
  for (const some of chunked(rows, ROWS_AT_ONCE)) {
    names.push(...some.map((row) => row && namesOf(row.id, row.name)))
    await breathe()
  }
  const [facets, ranks] = [rows.map((row) => row?.facet), Uint32Array.from(rows, (row) => row?.rank ?? 0)]
  return { postings, rows, facets, ranks, names }
}

const joined = perProcess(
  'searchables',
  () => new WeakMap<RunTable, { postings: Postings; searchable: Promise<Searchable> }>(),
)

export async function loadSearchable(db: Database, edition: Edition): Promise<Searchable> {
  const [table, postings] = await Promise.all([loadRunTable(db, edition), loadPostings(db)])
  const last = joined.get(table)
  if (last?.postings === postings) return last.searchable
  const searchable = join(table, postings)
  joined.set(table, { postings, searchable })
  return searchable
}
