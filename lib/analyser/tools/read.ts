import { readProse } from '../prose/read'
import type { Passage, Reading } from '../reading'

export function readTools(reading: Reading, passage: Passage): void {
  readProse(reading, passage)
}
