const GENESIS_MS = Date.UTC(2020, 2, 16, 14, 29)
const SLOT_MS = 400

/** One leader in 25 misses its four slots. */
export function isSkipped(slot: number): boolean {
  return slot % 100 >= 96
}

/** In whole seconds, so that two or three slots share each. */
export function blockTimeOf(slot: number): number {
  return Math.floor((GENESIS_MS + slot * SLOT_MS) / 1000)
}

/** The last slot with a block by this time. */
export function slotAt(time: Date | number): number {
  let slot = Math.floor((Number(time) - GENESIS_MS) / SLOT_MS)
  while (isSkipped(slot)) slot--
  return slot
}
