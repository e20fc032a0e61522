// A rough score from the postings chooses a search's candidates, so that only their positions are read.
import { groupBy } from '@/lib/core/collections'
import { REPEATED } from './order'
import { weightOfGist } from './packed'
import type { Postings } from './postings'
import { Tally } from './tally'
import type { Term } from './terms'

/** A word that more services than this use finds only those whose gist has it. It still counts in any passage. */
const COMMON_WORD = 1500
/** About how many documents are read in choosing the candidates. */
const DOCUMENTS_READ = 8000
/** The most services whose ratings are read in choosing the candidates. */
const SHORTLIST = 1500
/** Past this many, an owner's services give way to those of others. */
const OF_ONE_OWNER = 20
/** What a word is worth before its weight in the gist is added. */
const BASE_WEIGHT = 0.6

interface Probe {
  stem: string
  term: number
  worth: number
  inGist: boolean
}

interface Shortlist {
  /** In the postings, and in no order. */
  places: number[]
  /** It holds until the next shortlist is made. */
  worths: Tally
}

/** The forms by which candidates are looked for: the most telling, for as long as there is room. */
function probesOf(terms: Term[]): Probe[] {
  const forms = terms.flatMap(({ forms }, term) => forms.map((form) => ({ ...form, term })))
  let read = 0
  return forms
    .sort((one, other) => other.worth - one.worth)
    .flatMap(({ stem, term, worth, services, kind }) => {
      if (read >= DOCUMENTS_READ) return []
      read += services
      return [{ stem, term, worth, inGist: services > COMMON_WORD || kind === 'name' }]
    })
}

const [ofTerm, ofQuery] = [new Tally(), new Tally()]

function tallyHits(postings: Postings, { stem, worth, inGist }: Probe, best: Tally): void {
  const number = postings.numberOf(stem)
  const { documents, entries } = postings.havingInGist(number)
  const hits = (inGist ? documents : postings.having(number)).subarray(0, DOCUMENTS_READ)
  // Both lists are in order, and a gist has only the document's own words.
  for (let at = 0, inGists = 0; at < hits.length; at++) {
    const place = hits[at] as number
    const weight =
      inGists < documents.length && documents[inGists] === place
        ? weightOfGist(entries[inGists++] as number)
        : 0
    const value = worth * (BASE_WEIGHT + weight)
    if (value > best.get(place)) best.set(place, value)
  }
}

/** Of those that are worth the same, the first by id are taken. */
export function shortlistOf(postings: Postings, terms: Term[]): Shortlist {
  const size = postings.documents.length
  const worths = ofQuery.reset(size)
  for (const probes of groupBy(probesOf(terms), ({ term }) => term).values()) {
    const best = ofTerm.reset(size)
    for (const probe of probes) tallyHits(postings, probe, best)
    for (let at = 0; at < best.count; at++) worths.add(best.placeAt(at), best.get(best.placeAt(at)))
  }
  for (const place of worths.beyondFirst(OF_ONE_OWNER, postings.owners))
    worths.set(place, worths.get(place) * REPEATED.least)
  return { places: worths.highest(SHORTLIST), worths }
}
