import { sum } from '@/lib/core/collections'
import { PART_WEIGHTS, placeOf } from './document'
import { type PackedDocument, positionsOf, weightInGist } from './packed'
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

/** A term, with the number of each form's stem. */
interface Sought extends Pick<Term, 'halfOf'> {
  fullWorth: number
  forms: { form: Form; stem: number }[]
}

interface Found {
  form: Form
  worth: number
}

/** A term that a service has. */
interface Held {
  term: Sought
  /** Its best match in each passage. */
  matches: Map<number, Found>
  best: Found
  /** The share that it counts for in a passage which lacks it. */
  credit: number
}

function heldOf(term: Sought, document: PackedDocument): Held | null {
  let matches: Map<number, Found> | undefined
  for (const { form, stem } of term.forms) {
    for (const position of positionsOf(document, stem)) {
      const { passage, part } = placeOf(position)
      if (form.kind === 'name' && passage > 0) break
      const worth = form.worth * (PART_WEIGHTS[part] ?? 0) * ((document.weights[passage] ?? 0) / 100)
      if (worth > (matches?.get(passage)?.worth ?? 0))
        matches = (matches ?? new Map()).set(passage, { form, worth })
    }
  }
  if (!matches) return null
  let best: Found | undefined
  let first = Infinity
  for (const [passage, found] of matches) {
    if (!best || found.worth > best.worth) best = found
    first = Math.min(first, passage)
  }
  return { term, matches, best: best as Found, credit: ELSEWHERE / (1 + first / HALVED_AFTER) }
}

function focusOn(sought: Sought[], document: PackedDocument): number {
  let focus = 0
  for (const { forms } of sought) {
    let best = 0
    for (const { form, stem } of forms)
      if (form.kind !== 'name') best = Math.max(best, form.worth * weightInGist(document, stem))
    focus += best
  }
  return focus
}

function relevanceOf(passage: number, held: Held[], focus: number, asked: number): number {
  let worth = 0
  let answered = 0
  for (const { term, matches, best, credit } of held) {
    const match = matches.get(passage)
    worth += Math.max(best.worth * credit, match?.worth ?? 0)
    answered += term.fullWorth * (match ? 1 : credit)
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
  const sought = terms.map(({ halfOf, forms }) => ({
    halfOf,
    fullWorth: Math.max(0, ...forms.map(({ worth }) => worth)),
    forms: forms.map((form) => ({ form, stem: numberOf(form.stem) })),
  }))
  const asked = sum(sought.map(({ fullWorth }) => fullWorth))
  return (document) => {
    const all = sought.map((term) => heldOf(term, document))
    const isWhole = ({ halfOf }: Sought): boolean =>
      !halfOf || sought.every((other, index) => other.halfOf !== halfOf || all[index])
    const held = all.filter((one): one is Held => one !== null && isWhole(one.term))
    if (held.length === 0) return null

    const focus = focusOn(sought, document)
    let relevance = -1
    let passage = 0
    for (const { matches } of held) {
      for (const other of matches.keys()) {
        const value = relevanceOf(other, held, focus, asked)
        if (value < relevance || (value === relevance && other >= passage)) continue
        relevance = value
        passage = other
      }
    }
    return { relevance, passage, forms: held.map(({ matches, best }) => (matches.get(passage) ?? best).form) }
  }
}
