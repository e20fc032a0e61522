import { sum } from '@/lib/core/collections'
import { PART_WEIGHTS, placeOf } from './document'
import { type PackedDocument, positionOfWord, startOf, stemOfWord, weightInGist } from './packed'
import { Tally } from './tally'
import type { Form, Term } from './terms'

/** What a word that the best passage lacks still counts for, if the service's name has it. */
const ELSEWHERE = 0.6
/** It counts for half as much this many passages later: somewhere in a hundred routes, any word can be found. */
const HALVED_AFTER = 4
/** The bonus for words that are what the service mostly does, and not one thing among many. */
const GIST_WEIGHT = 0.3
/** How much it matters that a service answers the whole query, over answering part of it well. */
const SHARE_POWER = 0.6

export interface Fit {
  relevance: number
  /** The passage that fits best. */
  passage: number
  /** The form in which it has each word that it has, in any passage. */
  forms: Form[]
}

/** A term, and how one document has it. It is used for each of a search's hundreds of documents in turn. */
class Sought {
  readonly fullWorth: number
  /** Its best match in each passage. */
  readonly matches = new Tally()
  readonly formIn: Form[] = []
  /** The passage of the best of those. */
  best = 0
  /** The share that it counts for in a passage which lacks it. */
  credit = 0
  /** Its worth in the gist. */
  focus = 0

  constructor(
    readonly term: Term,
    private readonly stems: number[],
  ) {
    this.fullWorth = Math.max(0, ...term.forms.map(({ worth }) => worth))
  }

  get isHeld(): boolean {
    return this.matches.count > 0
  }

  read(document: PackedDocument): void {
    const matches = this.matches.reset(document.weights.length)
    this.focus = 0
    for (let index = 0; index < this.stems.length; index++)
      this.match(document, this.term.forms[index] as Form, this.stems[index] as number)
    let first = matches.count > 0 ? matches.placeAt(0) : 0
    this.best = first
    for (let at = 1; at < matches.count; at++) {
      const passage = matches.placeAt(at)
      if (matches.get(passage) > matches.get(this.best)) this.best = passage
      first = Math.min(first, passage)
    }
    this.credit = ELSEWHERE / (1 + first / HALVED_AFTER)
  }

  private match(document: PackedDocument, form: Form, stem: number): void {
    const { words, weights } = document
    const start = startOf(document, stem)
    let at = start
    for (; at < words.length && stemOfWord(words[at] as number) === stem; at++) {
      const { passage, part } = placeOf(positionOfWord(words[at] as number))
      if (form.kind === 'name' && passage > 0) break
      const worth = form.worth * (PART_WEIGHTS[part] ?? 0) * ((weights[passage] ?? 0) / 100)
      if (!(worth > this.matches.get(passage))) continue
      this.matches.set(passage, worth)
      this.formIn[passage] = form
    }
    if (at > start && form.kind !== 'name')
      this.focus = Math.max(this.focus, form.worth * weightInGist(document, stem))
  }
}

function relevanceOf(passage: number, held: Sought[], focus: number, asked: number): number {
  let worth = 0
  let answered = 0
  for (const { fullWorth, matches, best, credit } of held) {
    const match = matches.get(passage)
    worth += Math.max(matches.get(best) * credit, match)
    answered += fullWorth * (match > 0 ? 1 : credit)
  }
  return (worth + GIST_WEIGHT * focus) * (answered / asked) ** SHARE_POWER
}

/**
 * A service fits as well as its best passage does. So a word counts once however often it is repeated, words
 * scattered over a hundred routes do not add up, and no passage that a stranger adds can take anything away.
 */
export function fitting(
  terms: Term[],
  numberOf: (stem: string) => number,
): (document: PackedDocument) => Fit | null {
  const sought = terms.map(
    (term) =>
      new Sought(
        term,
        term.forms.map(({ stem }) => numberOf(stem)),
      ),
  )
  const asked = sum(sought.map(({ fullWorth }) => fullWorth))
  const hasBothHalves = (word: string): boolean =>
    sought.every(({ term, isHeld }) => term.halfOf !== word || isHeld)
  const isWhole = ({ term: { halfOf }, isHeld }: Sought): boolean =>
    isHeld && (!halfOf || hasBothHalves(halfOf))
  return (document) => {
    let focus = 0
    for (const one of sought) {
      one.read(document)
      focus += one.focus
    }
    const held = sought.filter(isWhole)
    if (held.length === 0) return null

    let relevance = -1
    let passage = 0
    for (const { matches } of held) {
      for (let at = 0; at < matches.count; at++) {
        const other = matches.placeAt(at)
        const value = relevanceOf(other, held, focus, asked)
        if (value < relevance || (value === relevance && other >= passage)) continue
        relevance = value
        passage = other
      }
    }
    const forms = held.map(
      ({ matches, formIn, best }) => formIn[matches.get(passage) > 0 ? passage : best] as Form,
    )
    return { relevance, passage, forms }
  }
}
