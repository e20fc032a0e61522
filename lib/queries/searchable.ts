import { breathe } from '@/lib/core/breathe'
import { perProcess } from '@/lib/core/per-process'
import type { Database } from '@/lib/db/client'
import { loadPostings } from '@/lib/search/kept-postings'
import { namesOf } from '@/lib/search/names'
import type { Entrant } from '@/lib/search/order'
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
  entrants: (Entrant | undefined)[]
}

async function join({ byId }: RunTable, postings: Postings): Promise<Searchable> {
  const rows = postings.documents.map(({ id }) => byId.get(id))
  const wordings = new Map(rows.map((row, place) => [row?.description || row?.id, place]))
  const entrantOf = (
    { id, name: given, description, rank, strip, facet }: TableRow,
    place: number,
  ): Entrant => {
    const { name, address, hasOwnDomain } = namesOf(id, given)
    const [owner, wording] = [postings.owners[place] as number, wordings.get(description || id) as number]
    const { tier, category } = facet
    return {
      id,
      tier,
      rank: rank ?? 0,
      category,
      age: strip.length,
      owner,
      wording,
      name,
      address,
      hasOwnDomain,
    }
  }
  const entrants: Searchable['entrants'] = []
  for (const [place, row] of rows.entries()) {
    entrants.push(row && entrantOf(row, place))
    await breathe()
  }
  const [facets, ranks] = [rows.map((row) => row?.facet), Uint32Array.from(rows, (row) => row?.rank ?? 0)]
  return { postings, rows, facets, ranks, entrants }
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
