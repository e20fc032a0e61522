import type { Passage, Reading } from '../reading'

export function spellInvisible(text: string): string {
  return text.replace(/\p{DI}/gu, (mark) => `<U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`)
}

export function readInvisible(reading: Reading, passage: Passage): void {
  const start = passage.text.search(/[\u{E0000}-\u{E007F}]{8}/u)
  if (start === -1) return
  reading.report(passage, { start, end: start + 16 }, { rule: 'hidden-text', reason: 'It holds invisible text.' })
}
