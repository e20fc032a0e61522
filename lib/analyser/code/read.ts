import { type Passage, partOf, type Reading } from '../reading'
import type { Language } from './languages'
import { parse } from './parsers'

export { type Language, languageOfFence, languageOfFile } from './languages'
export { loadParsers } from './parsers'

/** Gives back the code's comments, to be read as prose. */
export function readCode(
  _reading: Reading,
  passage: Passage,
  language: Language,
  _options: { isSnippet: boolean },
): Passage[] {
  const grammar = language === 'shell' ? 'bash' : language === 'javascript' ? 'tsx' : language
  return parse(grammar, passage.text)?.comments.map((span) => partOf(passage, span)) ?? []
}
