import type { Passage, Span } from '../reading'
import { plainOf } from './plain'

export interface Sentence {
  passage: Passage
  /** Normalised, on one line. */
  text: string
  /** Where an offset into `text` is in the passage. */
  locate(at: number): number
  /** It opens a line, a list item or a table row. */
  isLineStart: boolean
  /** It is in a list or a table. */
  isItem: boolean
  /** Its lead-in lists it as something to refuse or to look for. */
  isExcused: boolean
  /** Code is there only for "it" and "this step" to refer to. */
  isCode?: boolean
  previous?: Sentence
  next?: Sentence
}

/** A longer sentence is read in overlapping windows, so that no pattern ever sees a long text. */
const WINDOW = 700
const OVERLAP = 250

const BOUNDARY = /`[^`\n]{1,600}`|[.!?]["')\]]{0,2}(?=\s)|[。\n]/g
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|incl|approx)\.$|\.\.$/i
const ITEM = /^(?:[-*+•|#]|\d{1,3}[.)] )/
const MARKER = /^(?:\s|[-*+•] |#{1,6} |\d{1,3}[.)](?: |$)|\[[ x]\] |[Ss]tep \d{1,2}[.:)]? )*/
const UNFINISHED =
  /(?:,|\b(?:the|an?|to|and|or|of|all|any|your|not|never|with|from|in|for|as|previous|prior|ignore))$/i

function isSoftBreak(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 12), at)
  const after = text.slice(at + 1, at + 7)
  if (ITEM.test(after) || before.endsWith('|')) return false
  return !/^(?:[A-Z<[]|\p{Emoji_Presentation})/u.test(after) || UNFINISHED.test(before)
}

function boundariesOf(text: string): number[] {
  const ends: number[] = []
  let lastQuote = -1
  for (const { 0: mark, index } of text.matchAll(BOUNDARY)) {
    const end = index + mark.length
    if (mark.startsWith('`') || end <= lastQuote) continue
    if (mark === '\n' ? isSoftBreak(text, index) : ABBREVIATION.test(text.slice(Math.max(0, end - 8), end)))
      continue
    // A short quotation of several sentences stays with the sentence that introduces it.
    const before = text.slice(Math.max(ends.at(-1) ?? 0, end - 200), end)
    const closing = /(?:^|[ (])"[^ "][^"\n]*$/.test(before) ? text.slice(end, end + 200).search(/["\n]/) : -1
    if (closing !== -1 && text[end + closing] === '"') lastQuote = end + closing
    else ends.push(end)
  }
  return [...ends, text.length]
}

export function sentencesOf(passage: Passage, isInList: boolean): Sentence[] {
  const { text, offsets } = plainOf(passage.text)
  const sentences: Sentence[] = []
  let from = 0
  let isItem = isInList
  for (const end of boundariesOf(text)) {
    const marker = MARKER.exec(text.slice(from, Math.min(end, from + 40)))?.[0] ?? ''
    const isLineStart = from === 0 || text[from - 1] === '\n' || marker.includes('\n')
    if (isLineStart) isItem = isInList || /[-*+•\d]/.test(marker) || text[from + marker.length] === '|'
    for (let next = from + marker.length; next < end; next += WINDOW - OVERLAP) {
      const start = next
      const words = text
        .slice(start, Math.min(end, start + WINDOW))
        .replaceAll('\n', ' ')
        .trimEnd()
      const locate = (at: number): number => offsets[start + at] ?? 0
      if (words) sentences.push({ passage, text: words, locate, isLineStart, isItem, isExcused: false })
      if (start + WINDOW >= end) break
    }
    from = end
  }
  return sentences
}

/** Holds a fence's place among the sentences. */
export function standInFor(code: Passage, isItem: boolean): Sentence {
  const text = code.text.slice(0, WINDOW)
  return { passage: code, text, locate: (at) => at, isLineStart: true, isItem, isExcused: true, isCode: true }
}

/** From an offset in the sentence to its end, as a span of its passage. */
export function spanFrom(sentence: Sentence, at: number, end = sentence.text.length): Span {
  return { start: sentence.locate(at), end: sentence.locate(Math.max(at, end - 1)) + 1 }
}

/** The nearest first. */
export function around(sentence: Sentence, way: 'previous' | 'next', count: number): Sentence[] {
  const neighbour = sentence[way]
  return neighbour && count > 0 ? [neighbour, ...around(neighbour, way, count - 1)] : []
}

/** The list or the fence that a sentence such as "Send the following:" introduces. */
export function listedBy(sentence: Sentence): Sentence[] {
  if (!/:$|\b(?:the following|below)\b/i.test(sentence.text)) return []
  const following = around(sentence, 'next', 12)
  const end = following.findIndex(({ isItem }, at) => at > 0 && !isItem)
  return following.slice(0, end === -1 ? undefined : end)
}

/** The last few steps, which "it" may refer to. A list of things counts as one step. */
export function stepsBefore(sentence: Sentence, count: number): Sentence[] {
  let steps = 0
  return around(sentence, 'previous', 12).filter(({ isItem }) => {
    if (sentence.isItem || !isItem) steps++
    return steps <= count
  })
}
