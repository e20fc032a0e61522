import type { Database } from '@/lib/db/client'
import { loadPostings } from '@/lib/search/kept-postings'
import type { Postings } from '@/lib/search/postings'
import type { Edition } from './edition'
import { type Facet, loadRunTable, type RunTable, type TableRow } from './run-table'

/** The search documents, each beside its service's row if the run rated it. */
export interface Searchable {
  postings: Postings
  rows: (TableRow | undefined)[]
  /** The rows' own, side by side, since a search reads thousands. */
  facets: (Facet | undefined)[]
  ranks: Uint32Array
}

const joined = new WeakMap<RunTable, Searchable>()

export async function loadSearchable(db: Database, edition: Edition): Promise<Searchable> {
  const [table, postings] = await Promise.all([loadRunTable(db, edition), loadPostings(db)])
  const last = joined.get(table)
  if (last?.postings === postings) return last
  const rows = postings.documents.map(({ id }) => table.byId.get(id))
  const [facets, ranks] = [rows.map((row) => row?.facet), Uint32Array.from(rows, (row) => row?.rank ?? 0)]
  const searchable = { postings, rows, facets, ranks }
  joined.set(table, searchable)
  return searchable
}
