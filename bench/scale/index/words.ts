import { CATEGORIES, type CategoryId } from '@/lib/scoring/categories/taxonomy'
import { VOCABULARY } from '@/lib/scoring/categories/vocabulary'
import { termsIn } from '@/lib/scoring/categories/vocabulary/keywords'
import type { Dice } from './dice'

const COMMON =
  `the a for and of with to in by from get returns data api request result given list any using per
  real time full latest detailed structured json agent call based including single batch create find read query
  service user input output fast simple value response name id type support provides access current new`.split(
    /\s+/,
  )
const VERBS = ['get', 'list', 'search', 'create', 'update', 'check', 'fetch', 'analyze', 'convert', 'track']
const SYLLABLES = 'ba co di fu ga he ki lo mu ne pa qui ro su ta ve wi xo ya zu'.split(' ')
const RARE_WORDS = 150_000

const TERMS = new Map(
  CATEGORIES.map(({ id }) => {
    const { decisive, suggestive, faint } = VOCABULARY[id]
    return [id, termsIn([decisive, suggestive, faint].join(',')).filter((term) => /^[a-z ]+$/.test(term))]
  }),
)

/** A word that is no one's, different for each number. */
export function coinedWord(number: number): string {
  const digits = (number + SYLLABLES.length).toString(SYLLABLES.length)
  return Array.from(digits, (digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('')
}

export function someSubject(dice: Dice): CategoryId {
  return (CATEGORIES[dice.favouring(CATEGORIES.length)] ?? dice.pick(CATEGORIES)).id
}

export function termOf(dice: Dice, subject: CategoryId): string {
  const terms = TERMS.get(subject) ?? []
  return terms[dice.favouring(terms.length)] ?? subject
}

/** A name for a tool or a route, as its words. */
export function actionOf(dice: Dice, subject: CategoryId): string[] {
  return [dice.pick(VERBS), ...termOf(dice, subject).split(' ')]
}

/** About 20 words: a quarter on its subject, a few on others, a tenth rare, and the rest common. */
export function sentenceOf(dice: Dice, subject: CategoryId): string {
  const words = Array.from({ length: dice.between(8, 26) }, () => {
    const chance = dice.fraction()
    if (chance < 0.3) return termOf(dice, chance < 0.25 ? subject : someSubject(dice))
    return chance < 0.4 ? coinedWord(dice.favouring(RARE_WORDS)) : COMMON[dice.favouring(COMMON.length)]
  })
  return `${dice.pick(VERBS)} ${words.join(' ')}.`.replace(/^./, (first) => first.toUpperCase())
}
