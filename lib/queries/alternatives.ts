import { uniqueBy } from '@/lib/core/collections'
import type { Protocol } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import type { AlternativeBasis } from '@/lib/policy/check/answer'
import { WORKING_TIERS } from '@/lib/policy/list-entries'
import { ownerOf } from '@/lib/protocols/service-id'
import { findSharing, likenessTo } from '@/lib/search/likeness'
import type { Edition } from './edition'
import { type Facet, loadRunTable, type TableRow } from './run-table'
import { loadSearchable, type Searchable } from './searchable'
import { type ServiceRow, withProceedings } from './services'

const CANDIDATES = 60
const CATEGORY_READ = 20

export type Alternative = ServiceRow & { basis: AlternativeBasis }

interface Wanted {
  limit: number
  /** One that a recent probe has confirmed. */
  protocol?: Protocol
}

function speaks(facet: Facet, protocol: Protocol | undefined): boolean {
  return !protocol || facet.confirmedProtocols.includes(protocol)
}

function alikeOf(
  { postings, rows, facets }: Searchable,
  place: number,
  indexSize: number,
  protocol?: Protocol,
): TableRow[] {
  const { category } = (rows[place] as TableRow).facet
  const isWanted = (other: number): boolean => {
    const facet = facets[other]
    if (!facet?.isListed || !WORKING_TIERS.includes(facet.tier)) return false
    return speaks(facet, protocol) && (!category || (facet.category ?? category) === category)
  }
  const likenessOf = likenessTo({ category, document: postings.at(place) }, postings, indexSize)
  const alike = findSharing(postings, place, { indexSize, count: CANDIDATES, isWanted })
    .map((other) => {
      const [row, document] = [rows[other] as TableRow, postings.at(other)]
      return { row, owner: document.owner, likeness: likenessOf({ category: row.facet.category, document }) }
    })
    .filter(({ likeness }) => likeness > 0)
    .sort((one, other) => other.likeness - one.likeness || (one.row.rank ?? 0) - (other.row.rank ?? 0))
  // A platform gives each deployment of one service a domain of its own, and then only its words betray it.
  return uniqueBy(
    uniqueBy(alike, ({ owner }) => owner).map(({ row }) => row),
    ({ id, description }) => description || id,
  )
}

async function loadBestOfCategory(
  db: Database,
  edition: Edition,
  { id, facet }: TableRow,
  protocol?: Protocol,
): Promise<TableRow[]> {
  if (!facet.category) return []
  const [{ byId }, entries] = await Promise.all([
    loadRunTable(db, edition),
    lookUp<{ id: string }>(db)`
      SELECT service_id AS id FROM list_entries
      WHERE run_id = ${edition.id} AND list = ${`best-${facet.category}`} AND position <= ${CATEGORY_READ} ORDER BY position`,
  ])
  const others = entries
    .flatMap((entry) => byId.get(entry.id) ?? [])
    .filter((other) => ownerOf(other.id) !== ownerOf(id) && speaks(other.facet, protocol))
  return uniqueBy(others, (other) => ownerOf(other.id))
}

/**
 * Working services, one of each other owner: those that do the same job, the most alike first, or with none of
 * those the best of its category.
 */
export async function findAlternatives(
  db: Database,
  edition: Edition,
  id: string,
  { limit, protocol }: Wanted,
): Promise<{ rows: TableRow[]; basis: AlternativeBasis }> {
  const searchable = await loadSearchable(db, edition)
  const place = searchable.postings.placeOf(id) ?? -1
  const own = searchable.rows[place]
  const alike = own ? alikeOf(searchable, place, edition.summary.services, protocol) : []
  if (!own || alike.length > 0) return { rows: alike.slice(0, limit), basis: 'job' }
  return { rows: (await loadBestOfCategory(db, edition, own, protocol)).slice(0, limit), basis: 'category' }
}

/** The same, with what has been said of each. */
export async function listAlternatives(
  db: Database,
  edition: Edition,
  id: string,
  wanted: Wanted,
): Promise<Alternative[]> {
  const { rows, basis } = await findAlternatives(db, edition, id, wanted)
  return (await withProceedings(db, rows)).map((row) => ({ ...row, basis }))
}
