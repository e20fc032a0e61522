import { flatMapped } from '@/lib/core/collections'

const LONGEST_WORD = 40

// Scripts that put no spaces between words, and Korean, which joins its particles to them.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const PIECE = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu')
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u')
const ASCII_PIECE = /[A-Za-z0-9]+/g
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}]+|\p{N}+/gu
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{M}+/gu
const CLITIC = /(?<=\p{L})['’](?:s|d|m|t|ll|re|ve)\b/giu

/** A run of letters and digits, in lower case and without accents. */
export interface Word {
  whole: string
  /** Those of `getStockQuote` or `sha256`. None for a plain word. */
  parts: string[]
}

export function isUnspaced(word: string): boolean {
  return IS_UNSPACED.test(word)
}

function wordOf(piece: string): Word[] {
  const whole = piece.toLowerCase()
  if (whole.length < 2 || whole.length > LONGEST_WORD) return []
  if (/^[A-Z]?[a-z]+$/.test(piece)) return [{ whole, parts: [] }]
  const parts = piece.match(PART) ?? []
  const letters = parts.filter((part) => !/^\p{N}/u.test(part))
  // The stray letters of a hash would spell words.
  const isPlain = parts.length < 2 || parts.length - letters.length > 1
  return [{ whole, parts: isPlain ? [] : letters.flatMap((part) => (part[1] ? part.toLowerCase() : [])) }]
}

/** With no dictionary to say where words end, each pair of neighbouring characters stands for one. */
function pairsOf(run: string): Word[] {
  const characters = [...run]
  const pairs = characters.slice(1).map((character, index) => characters[index] + character)
  return (pairs.length > 0 ? pairs : characters).map((whole) => ({ whole, parts: [] }))
}

/** Splits prose, identifiers and paths alike. PostgreSQL's own parser would keep a host or a path in one piece. */
export function readWords(text: string): Word[] {
  const plain = text.replace(CLITIC, '')
  if (/^[ -~]*$/.test(plain)) return flatMapped(plain.match(ASCII_PIECE) ?? [], wordOf)
  const folded = plain.normalize('NFKD').replace(ACCENTS, '').normalize('NFC').replaceAll('ß', 'ss')
  return [...folded.matchAll(PIECE)].flatMap(([piece, run]) => (run ? pairsOf(run) : wordOf(piece)))
}

/** All that a text can be found by: `GitHub` by itself, and by `git` and `hub`. */
export function spellingsIn(text: string): string[] {
  return flatMapped(readWords(text), ({ whole, parts }) => [whole, ...parts])
}
