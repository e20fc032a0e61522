import { CATEGORIES, type CategoryId } from './taxonomy'
import { VOCABULARY } from './vocabulary'
import { LOOSE_TERMS, NEUTRAL_PHRASES, PLACEHOLDER_PHRASES, VERBS } from './vocabulary/boilerplate'
import { type Keywords, termsIn } from './vocabulary/keywords'
import { SHAPES, wordsOf } from './words'

export type Strength = keyof Keywords

export interface Term {
  /** As the vocabulary spells it, so that no stranger's text is ever published as a keyword. */
  text: string
  senses: { category: CategoryId; strength: Strength }[]
  /** Whether it may be taken as the subject of a description that opens with it. */
  canLead: boolean
  marksPlaceholder: boolean
}

export interface Match {
  term: Term
  /** How many words precede it. */
  position: number
}

interface Node {
  next: Map<string, Node>
  term?: Term
}

const STRENGTHS: Strength[] = ['decisive', 'suggestive', 'faint']
const verbs = new Set(termsIn(VERBS))
const root: Node = { next: new Map() }
const knownWords = new Set<string>()

function pluralOf(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`
  return /(?:s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`
}

/** The last word in the plural and, in a phrase such as "generate image", the first as a verb too. */
function inflectionsOf(words: string[]): string[][] {
  const plural = [...words.slice(0, -1), pluralOf(words.at(-1) ?? '')]
  const [first = ''] = words
  if (words.length === 1 || !verbs.has(first)) return [plural]
  const forms = [first, pluralOf(first), `${first.replace(/e$/, '')}ing`]
  return forms.flatMap((form) => [words.with(0, form), plural.with(0, form)])
}

function nodeAt(words: string[]): Node {
  let node = root
  for (const word of words) {
    const child = node.next.get(word) ?? { next: new Map() }
    node.next.set(word, child)
    knownWords.add(word)
    node = child
  }
  return node
}

const inflected: { words: string[]; term: Term }[] = []

function register(text: string): Term {
  const words = text.split(' ').flatMap((word) => (SHAPES.has(word) ? [word] : wordsOf(word, () => true)))
  const node = nodeAt(words)
  node.term ??= { text, senses: [], canLead: false, marksPlaceholder: false }
  // Inflecting the vocabulary instead of stemming the text keeps "news" apart from "new".
  for (const form of inflectionsOf(words)) inflected.push({ words: form, term: node.term })
  return node.term
}

for (const { id: category } of CATEGORIES) {
  for (const strength of STRENGTHS) {
    for (const text of termsIn(VOCABULARY[category][strength])) {
      const term = register(text)
      term.senses.push({ category, strength })
      term.canLead ||= strength !== 'faint'
    }
  }
}
for (const text of termsIn(LOOSE_TERMS)) register(text).canLead = false
for (const text of termsIn(NEUTRAL_PHRASES)) register(text)
for (const text of termsIn(PLACEHOLDER_PHRASES)) register(text).marksPlaceholder = true
// Last, so that a plural with a meaning of its own ("securities") keeps it.
for (const { words, term } of inflected) nodeAt(words).term ??= term

/** The vocabulary's terms in a text, left to right, taking the longest at each word. */
export function findTerms(text: string): Match[] {
  const words = wordsOf(text, (word) => knownWords.has(word))
  const matches: Match[] = []
  let position = 0
  while (position < words.length) {
    let term: Term | undefined
    let resumeAt = position + 1
    let node: Node | undefined = root
    for (let end = position; node && end < words.length; end++) {
      node = node.next.get(words[end] ?? '')
      if (!node?.term) continue
      term = node.term
      resumeAt = end + 1
    }
    if (term) matches.push({ term, position })
    position = resumeAt
  }
  return matches
}
