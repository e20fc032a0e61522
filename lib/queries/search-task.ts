import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { matchOf, readingOf } from '@/lib/search/explain'
import { highest } from '@/lib/search/highest'
import { type Candidate, type Entrant, inOrder, TIER_WEIGHTS } from '@/lib/search/order'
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
  const { postings, entrants } = searchable
  const fitOf = fitting(terms, (stem) => postings.numberOf(stem))
  const candidates: Candidate[] = []
  for (const place of likeliestOf(searchable, terms, filters)) {
    const fit = fitOf(postings.at(place))
    if (fit) candidates.push({ place, entrant: entrants[place] as Entrant, fit })
  }
  return candidates
}

/** A run that is under way may have written a document again, whose passages are then others. */
async function loadPassages(
  db: Database,
  { postings }: Searchable,
  candidates: Candidate[],
): Promise<Map<string, Passage>> {
  const documents = candidates.map(({ place }) => postings.at(place))
  const rows = await lookUp<{ id: string; passage: Passage }>(db)`
    SELECT id, (SELECT passages -> index FROM search_documents WHERE service_id = id AND digest = kept) AS passage
    FROM unnest(${documents.map(({ id }) => id)}::text[], ${documents.map(({ digest }) => digest)}::text[],
      ${candidates.map(({ fit }) => fit.passage)}::int[]) AS best (id, kept, index)`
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
    reading: readingOf(
      terms,
      found.map(({ fit }) => fit),
    ),
    ids: found.map(({ entrant }) => entrant.id),
    async explain(ids) {
      const asked = new Set(ids)
      const shown = found.filter(({ entrant }) => asked.has(entrant.id))
      const passages = await loadPassages(db, searchable, shown)
      return new Map(
        shown.map(({ place, fit }) => {
          const { id, name } = searchable.rows[place] as TableRow
          return [id, matchOf(fit, name, passages.get(id))]
        }),
      )
    },
  }
}
