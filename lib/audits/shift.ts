import { MINUTE_MS } from '@/lib/core/time'

/** Short enough for one request from Inngest. */
const SHIFT_MS = MINUTE_MS

/** Gives a function that tells whether there is time to begin more work. */
export function startShift(): () => boolean {
  const end = performance.now() + SHIFT_MS
  return () => performance.now() < end
}
