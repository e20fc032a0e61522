import { setImmediate } from 'node:timers/promises'

const LONGEST_MS = 2
let lastBreath = performance.now()

/**
 * Lets requests be answered, and queries in flight go on, during long work. It is cheap enough for every turn of a loop,
 * and changes no result.
 */
export async function breathe(): Promise<void> {
  if (performance.now() - lastBreath < LONGEST_MS) return
  await setImmediate()
  lastBreath = performance.now()
}
