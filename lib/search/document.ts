import { flatMapped, groupBy } from '@/lib/core/collections'
import type { Passage, PassageKind } from './passages'
import { subjectWordsIn } from './subjects'
import { spellingsIn } from './words'

/** Raise it with any change to how passages become a document. The next run then writes every one again. */
export const DOCUMENT_VERSION = 1

/** What a word is worth in each part of a passage: its label, the opening of its text, and the rest. */
export const PART_WEIGHTS = [1, 0.95, 0.7] as const

const OPENING_STEMS = 12
/** A passage with more distinct words than this says less with each. */
const PLAIN_LENGTH = 16
const WEIGHTS = { name: 0.85, unchecked: 0.9 }
/** What a word adds to the gist: in the name, in any other passage, and how much of that if it names no subject. */
const IN_GIST = { name: 0.4, other: 0.8, incidental: 0.6 }
const GIST_STEMS = 24
// A tsvector holds a megabyte, and 256 positions of each word.
const MAX_WORDS = 5000
const MAX_POSITIONS = 255

/** The stem of each word. A stop word has none. */
export type Stems = ReadonlyMap<string, string>

/** What a service mostly does: a few stems, each with a weight of up to 1. */
export type Gist = Record<string, number>

export interface SearchDocument {
  /** Each stem's positions. */
  positions: Map<string, number[]>
  /** What a match in each passage is worth. */
  weights: number[]
  gist: Gist
}

/** A position in the tsvector does not count words. It names a passage and a part of it, so ranking needs no text. */
export function placeOf(position: number): { passage: number; part: number } {
  return {
    passage: Math.floor((position - 1) / PART_WEIGHTS.length),
    part: (position - 1) % PART_WEIGHTS.length,
  }
}

interface ReadPassage {
  kind: PassageKind
  text: string
  /** The best part that each stem is in. */
  parts: Map<string, number>
  /** The stems of the words that name a subject. */
  subjects: Set<string>
}

function readPassage({ kind, label, text }: Passage, stems: Stems): ReadPassage {
  const [inLabel, inText] = [spellingsIn(label), spellingsIn(text)]
  const stemsOf = (words: string[]): string[] =>
    [...new Set(words.map((word) => stems.get(word)))].filter((stem) => stem !== undefined)
  const parts = new Map(stemsOf(inLabel).map((stem) => [stem, 0]))
  for (const [index, stem] of stemsOf(inText).entries()) {
    if (!parts.has(stem)) parts.set(stem, index < OPENING_STEMS ? 1 : 2)
  }
  return { kind, text, parts, subjects: new Set(stemsOf([...subjectWordsIn([...inLabel, ...inText])])) }
}

function brevityOf({ parts }: ReadPassage): number {
  return Math.min(1, (PLAIN_LENGTH / parts.size) ** 0.4)
}

/** One passage among many says less of a service. An unchecked listing is thinned only by those before it. */
function weightsOf(passages: ReadPassage[]): number[] {
  const own = passages.filter(({ kind }) => kind !== 'name' && kind !== 'listing')
  const descriptions = own.filter(({ kind }) => kind === 'description')
  const oneAmong = (count: number): number => 1 / (1 + 0.09 * Math.log(count))
  return passages.map((passage, index) => {
    if (passage.kind === 'name') return brevityOf(passage) * WEIGHTS.name
    if (passage.kind === 'listing')
      return brevityOf(passage) * WEIGHTS.unchecked * oneAmong(index - own.length) ** 2
    return brevityOf(passage) * oneAmong((passage.kind === 'description' ? descriptions : own).length)
  })
}

/** A stem weighs by the share of passages that have it. Of unchecked listings only the oldest is read, as a last resort. */
function gistOf(passages: ReadPassage[]): Gist {
  const own = passages.filter(({ kind }) => kind !== 'listing')
  const read = own.some(({ kind, text }) => kind !== 'name' && text) ? own : passages.slice(0, own.length + 1)
  const subjects = new Set(flatMapped(read, (passage) => passage.subjects))
  const weights = new Map<string, number>()
  for (const [kind, group] of groupBy(read, (passage) => passage.kind)) {
    const worths = new Map<string, number>()
    for (const passage of group) {
      const brevity = brevityOf(passage)
      for (const [stem, part] of passage.parts)
        worths.set(stem, (worths.get(stem) ?? 0) + (PART_WEIGHTS[part] ?? 0) * brevity)
    }
    for (const [stem, worth] of worths) {
      const share = worth / group.length
      weights.set(
        stem,
        (weights.get(stem) ?? 0) +
          Math.sqrt(share) *
            IN_GIST[kind === 'name' ? 'name' : 'other'] *
            (subjects.has(stem) ? 1 : IN_GIST.incidental),
      )
    }
  }
  return Object.fromEntries(
    [...weights]
      .filter(([stem]) => !/^\d+$/.test(stem))
      .sort(([, one], [, other]) => other - one)
      .slice(0, GIST_STEMS)
      .map(([stem, weight]) => [stem, Number(Math.min(1, weight).toFixed(2))]),
  )
}

/** As many passages as a document has room for, and their words. Text that repeats none can hold 200,000. */
export function withinRoom(all: Passage[]): { passages: Passage[]; words: string[] } {
  const words = new Set<string>()
  const passages: Passage[] = []
  for (const passage of all) {
    if (words.size >= MAX_WORDS) break
    passages.push(passage)
    for (const word of flatMapped([passage.label, passage.text], spellingsIn)) words.add(word)
  }
  return { passages, words: [...words] }
}

export function documentOf(passages: Passage[], stems: Stems): SearchDocument {
  const read = passages.map((passage) => readPassage(passage, stems))
  const positions = new Map<string, number[]>()
  for (const [index, { parts }] of read.entries()) {
    for (const [stem, part] of parts) {
      const known = positions.get(stem) ?? []
      if (known.length < MAX_POSITIONS) known.push(index * PART_WEIGHTS.length + part + 1)
      positions.set(stem, known)
    }
  }
  return {
    positions,
    weights: weightsOf(read).map((weight) => Number(weight.toFixed(2))),
    gist: gistOf(read),
  }
}
