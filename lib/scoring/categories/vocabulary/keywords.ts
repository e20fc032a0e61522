/**
 * The terms of one category, separated by commas: general words of the subject and widely known products,
 * never the name of a listed service for its own sake. A singular also matches its plural, the longest term
 * wins, and a term may serve several categories. Words in brackets stand for shapes (see words.ts).
 */
export interface Keywords {
  /** Enough alone. */
  decisive: string
  /** Needs a second sign. */
  suggestive: string
  /** Only adds to a stronger sign. */
  faint: string
}

export function termsIn(list: string): string[] {
  return list.split(',').map((term) => term.trim())
}
