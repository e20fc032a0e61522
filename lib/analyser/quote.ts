import { CONTENT_LIMITS } from './intake/limits'
import { spellInvisible } from './prose/invisible'
import { lineAt, type Passage, type Span } from './reading'

export const QUOTE_LENGTH = 240
const LEAD_IN = 60
const NEEDLE = 32
const UNPRINTABLE = /[^\P{Cc}\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu

function spell(mark: string): string {
  return `<U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`
}

/** A stranger's text, fit for a page, a database or a terminal. */
export function printable(text: string, maxLength: number): string {
  const spelt = spellInvisible(text.slice(0, maxLength)).replace(UNPRINTABLE, spell)
  return spelt
    .slice(0, maxLength)
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .toWellFormed()
}

export function printablePath(path: string): string {
  return printable(path, 4 * CONTENT_LIMITS.pathLength)
}

/** A passage may have been decoded or joined, so its words are looked for in the line itself. */
function columnIn(line: string, { text }: Passage, start: number): number {
  const words =
    text
      .slice(start, start + NEEDLE)
      .trimStart()
      .split('\n')[0] ?? ''
  const column = start - text.lastIndexOf('\n', start - 1) - 1
  if (line.startsWith(words, column)) return column
  const needles = [words, JSON.stringify(words).slice(1, -1), words.slice(0, 8)]
  return needles.map((needle) => line.indexOf(needle)).find((at) => at !== -1) ?? 0
}

/** The line of the file on which a span starts, and as much of that line as a quote holds. */
export function locate(lines: string[], passage: Passage, { start }: Span): { line: number; text: string } {
  const blanks =
    /^\s*(?=\S)/.exec(passage.text.slice(start, start + QUOTE_LENGTH))?.[0].lastIndexOf('\n') ?? -1
  const line = Math.max(1, Math.min(lineAt(passage, start + blanks + 1), lines.length))
  const whole = lines[line - 1] ?? ''
  const column = whole.length > QUOTE_LENGTH ? columnIn(whole, passage, start) : 0
  const lead = column < QUOTE_LENGTH / 2 ? null : whole.slice(column - LEAD_IN, column)
  const from = lead === null ? 0 : column - LEAD_IN + lead.indexOf(' ') + 1
  const text = whole.slice(from).replace(/^[ \t]+/, '')
  return { line, text: text.slice(0, QUOTE_LENGTH).replace(/[ \t]+$/, '') }
}
