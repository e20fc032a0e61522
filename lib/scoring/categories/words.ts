import { FILLER_WORDS, NOT_TICKERS } from './vocabulary/boilerplate'
import { termsIn } from './vocabulary/keywords'

/** Stand-ins for shapes. Brackets are never part of a word, so no text can spell one of these. */
export const SHAPES: ReadonlySet<string> = new Set(['[ticker]', '[cashtag]', '[address]'])

const FILLERS = new Set(termsIn(FILLER_WORDS))
const NOT_COINS = new Set(termsIn(NOT_TICKERS))

// A link, a run of letters and digits, or any one mark that ends a phrase or is a Chinese or Korean syllable.
// Every branch either fails within a few characters or keeps all that it read, so matching takes linear time.
const PIECE = /https?:\/\/\S*|\$?[A-Za-z0-9\u00c0-\u024f]+|[,;:|!?\u4e00-\u9fff\uac00-\ud7a3]|\. /g
const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const PLAIN = /^[a-z]+$/
const LONGEST_WORD = 64

function withoutAccents(word: string): string {
  return /[\u00c0-\u024f]/.test(word) ? word.normalize('NFD').replace(/\p{M}/gu, '') : word
}

/** Capitals are a coin's ticker in "ABC tokens" and after a round amount, as in "5,000 ABC". */
function isTicker(piece: string, before = '', after = ''): boolean {
  if (!/^[A-Z][A-Z0-9]{1,11}$/.test(piece) || NOT_COINS.has(piece.toLowerCase())) return false
  return /^(?:token|coin)s?$/i.test(after) || /^\d{0,9}000$/.test(before)
}

/** The parts of "getStockQuote" or "mint10x". A hash has none: its stray letters would spell "ad" or "db". */
function partsOf(piece: string): string[] {
  const parts = piece.match(PART) ?? []
  const numbers = parts.filter((part) => /^\d/.test(part)).length
  return numbers > 1 ? [piece.toLowerCase()] : parts.map((part) => part.toLowerCase())
}

/** Splits prose, identifiers and paths into lower-case words. A known word, such as "GitHub", stays whole. */
export function wordsOf(text: string, isKnown: (word: string) => boolean): string[] {
  const pieces = text.match(PIECE) ?? []
  const words: string[] = []
  pieces.forEach((raw, index) => {
    if (raw.length > LONGEST_WORD) return
    // Most words are these, and none of what follows applies to them.
    if (PLAIN.test(raw)) {
      if (!FILLERS.has(raw)) words.push(raw)
      return
    }
    if (raw.includes('/')) return
    const piece = withoutAccents(raw.startsWith('$') ? raw.slice(1) : raw)
    const word = piece.toLowerCase()
    if (FILLERS.has(word)) return
    if (raw.startsWith('$') && /^[a-z]/.test(word) && !NOT_COINS.has(word)) words.push('[cashtag]')
    else if (/^0x[0-9a-f]{40}$/.test(word)) words.push('[address]')
    else if (isKnown(word)) words.push(word)
    else if (isTicker(piece, pieces[index - 1], pieces[index + 1])) words.push('[ticker]')
    else if (piece.length === 1 || piece === '. ' || /^[A-Za-z][a-z]*$/.test(piece)) words.push(word)
    else words.push(...partsOf(piece).filter((part) => !FILLERS.has(part)))
  })
  return words
}
