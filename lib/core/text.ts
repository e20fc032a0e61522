// Controls drive terminals, direction marks reorder what is shown, and PostgreSQL stores no NUL.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu

/** A stranger's text as one bounded, printable line. Anything but a string gives ''. */
export function cleanText(value: unknown, maxLength: number): string {
  if (typeof value !== 'string') return ''
  const line = value
    .slice(0, maxLength * 4)
    .replace(UNPRINTABLE, ' ')
    .replace(/\s+/g, ' ')
    .trim()
  const isCut = line.length > maxLength || value.length > maxLength * 4
  return (isCut ? `${line.slice(0, maxLength - 1)}…` : line).toWellFormed()
}

export function formatCount(count: number): string {
  return Number.isInteger(count) && count > 0 && count < 1000 ? String(count) : count.toLocaleString('en-US')
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}

const LIST = new Intl.ListFormat('en-GB')

export function formatList(items: readonly string[]): string {
  return LIST.format(items)
}

/** A share as a percentage. Rounding never turns a nearly whole share into 100%. */
export function formatPercent(share: number): string {
  const tenths = Math.min(Math.round(share * 1000), share < 1 ? 999 : 1000)
  return `${tenths / 10}%`
}
