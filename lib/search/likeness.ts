// Which services do the same job as one, by the stems of their gists.
import { sum } from '@/lib/core/collections'
import { type PackedDocument, stemOfGist, weightOfGist } from './packed'
import type { Postings } from './postings'
import { rarityOf } from './stems'
import { Tally } from './tally'

/** The cosine from which two services do the same job. It takes more where no category vouches for it. */
const LEAST_LIKENESS = { sameCategory: 0.22, unclassified: 0.4 }
/** Added to every gist, so that two which say next to nothing, as "Access to protected content" does, are not alike. */
const UNSAID = 0.35
const OF_ONE_OWNER = 10
const TELLING_STEMS = 8
/** About how many documents are read in looking for candidates. */
const DOCUMENTS_READ = 2000

export interface Described {
  category: string | null
  document: PackedDocument
}

/** The few stems that say most of its job, each with its worth. */
function tellingStems(postings: Postings, { gist }: PackedDocument, indexSize: number): [number, number][] {
  const stems = [...gist]
    .filter((entry) => postings.countOf(stemOfGist(entry)) > 1)
    .map((entry): [number, number] => {
      const stem = stemOfGist(entry)
      return [stem, weightOfGist(entry) * rarityOf(postings.countOf(stem), indexSize) ** 2]
    })
    .sort(([, one], [, other]) => other - one)
    .slice(0, TELLING_STEMS)
  return stems.filter(
    (_, index) =>
      index === 0 || sum(stems.slice(0, index + 1).map(([stem]) => postings.countOf(stem))) <= DOCUMENTS_READ,
  )
}

const overlaps = new Tally()

/** Of other owners' documents that share a telling stem with one, a few of each: those that are wanted, by overlap. */
export function findSharing(
  postings: Postings,
  place: number,
  { indexSize, count, isWanted }: { indexSize: number; count: number; isWanted: (place: number) => boolean },
): number[] {
  const { owners } = postings
  overlaps.reset(owners.length)
  for (const [stem, worth] of tellingStems(postings, postings.at(place), indexSize)) {
    const { documents, entries } = postings.havingInGist(stem)
    for (let at = 0, read = 0; at < documents.length && read < DOCUMENTS_READ; at++) {
      const other = documents[at] as number
      if (owners[other] === owners[place]) continue
      overlaps.add(other, weightOfGist(entries[at] as number) * worth)
      read++
    }
  }
  const heldBack = new Set(overlaps.beyondFirst(OF_ONE_OWNER, owners))
  const wanted = overlaps.where((other) => isWanted(other) && !heldBack.has(other))
  return overlaps.highest(count, wanted).sort(overlaps.byValue)
}

const weightsByStem = new Tally()

/** How alike another service's job is to this one's, from 0 to 1. It is 0 wherever that would be a guess. */
export function likenessTo(
  one: Described,
  postings: Postings,
  indexSize: number,
): (other: Described) => number {
  const rarest = rarityOf(1, indexSize)
  const rarity = (entry: number): number => rarityOf(postings.countOf(stemOfGist(entry)), indexSize) / rarest
  const lengthOf = ({ gist }: PackedDocument): number => {
    const sides = [UNSAID]
    for (const entry of gist) sides.push(weightOfGist(entry) * rarity(entry))
    return Math.hypot(...sides)
  }
  const length = lengthOf(one.document)
  return ({ category, document }) => {
    const isClassified = one.category !== null && category !== null
    if (isClassified && one.category !== category) return 0
    const weights = weightsByStem.reset(postings.vocabulary.stems.length)
    for (const entry of document.gist) weights.set(stemOfGist(entry), weightOfGist(entry))
    let product = 0
    for (const entry of one.document.gist) {
      const weight = weights.get(stemOfGist(entry))
      if (weight > 0) product += weightOfGist(entry) * weight * rarity(entry) ** 2
    }
    const cosine = product / (length * lengthOf(document))
    return cosine >= LEAST_LIKENESS[isClassified ? 'sameCategory' : 'unclassified'] ? cosine : 0
  }
}
