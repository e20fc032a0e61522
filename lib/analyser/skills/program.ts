import { type Language, readCode } from '../code/read'
import { readProse } from '../prose/read'
import type { Passage, Reading } from '../reading'

/** Code, and then its comments and the text that it prints, which an agent reads too. */
export function readProgram(reading: Reading, passage: Passage, language: Language, isSnippet = false): void {
  for (const text of readCode(reading, passage, language, { isSnippet })) readProse(reading, text)
}

/** A command that a setting amounts to, cited at that setting's line. */
export function readCommandAt(reading: Reading, at: Passage, text: string): void {
  readProgram(reading, { ...at, text, isOneLine: true }, 'shell')
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./~${}-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
