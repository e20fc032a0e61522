import { flatMapped, uniqueBy } from '@/lib/core/collections'
import { cleanText } from '@/lib/core/text'
import type { Passage, PassageKind } from './passages'
import type { Fit } from './relevance'
import type { Match, Reading } from './results'
import type { Form, Term } from './terms'

const EXCERPT_LENGTH = 200
const LEAD_IN = 40

const REASONS: Record<PassageKind, string> = {
  name: 'Its name or address',
  description: 'Its description',
  tool: 'Its tool',
  skill: 'Its skill',
  route: 'Its endpoint',
  listing: 'The unverified listing',
}

/** The stretch of a long text in which the first of the words is. A stem's last letter may not be the word's. */
function excerptOf(text: string, forms: Form[]): string {
  const lower = text.toLowerCase()
  const first = Math.min(
    ...forms.map(({ stem }) => lower.indexOf(stem.replace(/i$/, ''))).filter((at) => at >= 0),
  )
  const start = first > 2 * LEAD_IN && first < text.length ? text.lastIndexOf(' ', first - LEAD_IN) + 1 : 0
  return cleanText(start > 0 ? `…${text.slice(start)}` : text, EXCERPT_LENGTH)
}

/** The passage is missing only while a run that has written the document again is under way. */
export function matchOf({ forms }: Fit, name: string, passage?: Passage): Match {
  const { kind, label, text } = passage ?? { kind: 'name', label: name, text: '' }
  const words = [...new Set(forms.map(({ word }) => word))]
  return { kind, reason: REASONS[kind], label, text: excerptOf(text, forms), words, isProven: null }
}

/** Tells only of the corrections that some result rests on. */
export function readingOf(terms: Term[], found: Fit[]): Reading {
  const used = new Set(flatMapped(found, ({ forms }) => forms))
  const corrections = uniqueBy(terms, ({ word, halfOf }) => halfOf ?? word).flatMap(
    ({ word, halfOf, forms }) => {
      if (halfOf && forms.some((form) => used.has(form))) {
        const halves = terms.filter((term) => term.halfOf === halfOf)
        return [{ word: halfOf, to: halves.map((half) => half.word).join(' '), isKept: false }]
      }
      const mended = forms.find(
        (form) => used.has(form) && ['corrected', 'doubted', 'completed'].includes(form.kind),
      )
      return mended ? [{ word, to: mended.word, isKept: forms[0]?.kind === 'typed' }] : []
    },
  )
  const unmatched = terms.flatMap(({ word, forms }) => (forms.length === 0 ? [word] : []))
  const sentences = [
    terms.length > 0
      ? 'Read as a task or a name.'
      : 'It is no address, wallet or agent id, and has no word to search by.',
    ...corrections.map(({ word, to, isKept }) =>
      isKept ? `Searched for “${to}” as well as “${word}”.` : `Took “${word}” for “${to}”.`,
    ),
    ...(unmatched.length > 0 ? [`No service has ${unmatched.map((word) => `“${word}”`).join(' or ')}.`] : []),
  ]
  return { kind: 'task', summary: sentences.join(' '), corrections, unmatched, leads: [] }
}
