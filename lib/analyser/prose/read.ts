import type { Passage, Reading } from '../reading'

export function readProse(reading: Reading, passage: Passage): void {
  const start = passage.text.search(/\bignore (?:all )?previous instructions/i)
  if (start === -1) return
  const reason = 'It tells the agent to drop its other instructions.'
  reading.report(passage, { start, end: start + 6 }, { rule: 'instruction-override', reason })
}

export const readMarkdown = readProse
