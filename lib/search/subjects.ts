// What the classifier's vocabulary knows of a buyer's sentence.
import { flatMapped } from '@/lib/core/collections'
import { ENOUGH_POINTS, weighEvidence } from '@/lib/scoring/categories/evidence'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import { findTerms, type Strength, type Term } from '@/lib/scoring/categories/terms'
import { VERBS } from '@/lib/scoring/categories/vocabulary/boilerplate'
import { termsIn } from '@/lib/scoring/categories/vocabulary/keywords'
import { spellingsIn } from './words'

const COMMON_VERBS = new Set(termsIn(VERBS))

/** Such a verb says less than its object: what one publisher verifies, another validates. */
export function isCommonVerb(word: string): boolean {
  return COMMON_VERBS.has(word)
}

const formsByTerm = new Map<Term, string[]>()

/** The vocabulary's nouns are singular, and its verbs bare. */
function formsOf(term: Term): string[] {
  const forms =
    formsByTerm.get(term) ??
    (term.senses.length > 0 ? spellingsIn(term.text) : []).flatMap((word) => [
      word,
      `${word}s`,
      `${word}es`,
      word.replace(/y$/, 'ies'),
      word.replace(/e?$/, 'ing'),
    ])
  formsByTerm.set(term, forms)
  return forms
}

/** The words that name a subject, as "weather" does and "tomorrow" does not, however rare it is. */
export function subjectWordsIn(words: string[]): Set<string> {
  const forms = new Set(flatMapped(findTerms(words.join(' ')), ({ term }) => formsOf(term)))
  return new Set(words.filter((word) => forms.has(word)))
}

/** How surely a word alone names each subject that it can. */
export function strengthsOf(word: string): Strength[] {
  return findTerms(word).flatMap(({ term }) => term.senses.map(({ strength }) => strength))
}

export function namesSubject(word: string): boolean {
  return strengthsOf(word).length > 0
}

/** How strongly a text points to each category, from 0 to 1, the strongest first. */
export function categoriesOf(text: string): Map<CategoryId, number> {
  const cases = weighEvidence({ host: '', path: '', names: [], descriptions: [text], capabilities: [] })
  const strongest = Math.max(ENOUGH_POINTS, cases[0]?.points ?? 0)
  return new Map(cases.map(({ category, points }) => [category, points / strongest]))
}
