import { setTimeout as sleep } from 'node:timers/promises'
import { addDays, latestNight, MINUTE_MS } from '../lib/core/time'

/** A chain's clock is in whole seconds and lags ours, so what happens this soon after may be dated before. */
const AFTER_MS = 10_000

/**
 * `assay start` begins a run at 03:30 UTC, and no setting moves that. A test that counts runs, and takes up to
 * this long, lets the moment go by first. At any other time of day it does not wait.
 */
export async function keepClearOfNightlyRun(minutes: number): Promise<void> {
  const clearAt = addDays(latestNight(new Date(Date.now() - AFTER_MS)), 1).getTime() + AFTER_MS
  const waitMs = clearAt - Date.now()
  if (waitMs <= minutes * MINUTE_MS + AFTER_MS) await sleep(waitMs)
}
