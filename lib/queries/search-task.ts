import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { matchOf, readingOf } from '@/lib/search/explain'
import { highest } from '@/lib/search/highest'
import type { Names } from '@/lib/search/names'
import { type Candidate, inOrder, TIER_WEIGHTS } from '@/lib/search/order'
import type { Passage } from '@/lib/search/passages'
import { fitting } from '@/lib/search/relevance'
import { type Findings, MAX_RESULTS } from '@/lib/search/results'
import { shortlistOf } from '@/lib/search/shortlist'
import { readTerms, type Term } from '@/lib/search/terms'
import type { Edition } from './edition'
import type { ListFilters } from './filters'
import { type Facet, passes, type TableRow } from './run-table'
import { loadSearchable, type Searchable } from './searchable'

/** The places of those that are worth reading closely. */
function likeliestOf({ postings, facets, ranks }: Searchable, terms: Term[], filters: ListFilters): number[] {
  const shortlist = shortlistOf(postings, terms)
  const places = shortlist.places.filter((place) => facets[place] && passes(facets[place], filters))
  const worths = new Float64Array(places.length)
  for (let at = 0; at < places.length; at++) {
    const place = places[at] as number
    worths[at] = shortlist.worths.get(place) * TIER_WEIGHTS[(facets[place] as Facet).tier]
  }
  return highest(places, worths, MAX_RESULTS, (place) => (ranks[place] as number) * ranks.length + place)
}

function candidatesOf(searchable: Searchable, terms: Term[], filters: ListFilters): Candidate[] {
  const { postings, rows, names } = searchable
  const fitOf = fitting(terms, (stem) => postings.numberOf(stem))
  const candidates: Candidate[] = []
  for (const place of likeliestOf(searchable, terms, filters)) {
    const document = postings.at(place)
    const fit = fitOf(document)
    if (!fit) continue
    const { id, name, description, rank, strip, facet } = rows[place] as TableRow
    const { relevance, passage, forms } = fit
    const { tier, category } = facet
    const age = strip.length
    candidates.push({
      id,
      name,
      names: names[place] as Names,
      description,
      tier,
      rank: rank ?? 0,
      category,
      age,
      document,
      relevance,
      passage,
      forms,
    })
  }
  return candidates
}

/** A run that is under way may have written a document again, whose passages are then others. */
async function loadPassages(db: Database, candidates: Candidate[]): Promise<Map<string, Passage>> {
  const rows = await lookUp<{ id: string; passage: Passage }>(db)`
    SELECT id, (SELECT passages -> index FROM search_documents WHERE service_id = id AND digest = kept) AS passage
    FROM unnest(${candidates.map(({ id }) => id)}::text[], ${candidates.map(({ document }) => document.digest)}::text[],
      ${candidates.map(({ passage }) => passage)}::int[]) AS best (id, kept, index)`
  return new Map(rows.map(({ id, passage }) => [id, passage]))
}

/** The services that fit a buyer's words. It is blank when no service has any of them, whatever the filters. */
export async function findByTask(
  db: Database,
  edition: Edition,
  query: string,
  filters: ListFilters,
): Promise<Findings & { isBlank: boolean }> {
  const [terms, searchable] = await Promise.all([
    readTerms(db, query, edition.summary.services),
    loadSearchable(db, edition),
  ])
  const found = inOrder(query, terms, candidatesOf(searchable, terms, filters))
  return {
    isBlank: terms.every(({ forms }) => forms.length === 0),
    reading: readingOf(terms, found),
    ids: found.map(({ id }) => id),
    async explain(ids) {
      const asked = new Set(ids)
      const shown = found.filter(({ id }) => asked.has(id))
      const passages = await loadPassages(db, shown)
      return new Map(shown.map((candidate) => [candidate.id, matchOf(candidate, passages.get(candidate.id))]))
    },
  }
}
