import { DAY_MS } from '@/lib/core/time'
import { isValueJudgment, VALUES } from '@/lib/protocols/reputation/outcomes'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import type { PoolEvent } from './pool'

export interface Score {
  a: number
  b: number
  mean: number
  sd: number
  lcb: number
  nEff: number
  isRated: boolean
  /** Each event's, in the pool's order. */
  weights: Float64Array
}

function weightOf({ endedAt, outcome }: PoolEvent, now: number): number {
  const age = Math.max(0, now - endedAt) / DAY_MS
  return 2 ** (-age / FORMULA.halfLifeDays) * (isValueJudgment(outcome) ? FORMULA.valueWeight : 1)
}

/** `fdbk-score-1`. This bureau always starts from the uniform prior, though the formula allows another. */
export function scoreOf(pool: readonly PoolEvent[], now: number, { a0, b0 } = { a0: 1, b0: 1 }): Score {
  const weights = new Float64Array(pool.length)
  // Summed by itself, since a + b − a0 − b0 can fall a hair short of the threshold.
  let [a, b, nEff] = [a0, b0, 0]
  let index = 0
  for (const event of pool) {
    const weight = weightOf(event, now)
    const value = VALUES[event.outcome]
    weights[index++] = weight
    a += weight * value
    b += weight * (1 - value)
    nEff += weight
  }
  const mean = a / (a + b)
  const sd = Math.sqrt((a * b) / ((a + b) ** 2 * (a + b + 1)))
  const lcb = Math.max(0, mean - FORMULA.z * sd)
  return { a, b, mean, sd, lcb, nEff, isRated: nEff >= FORMULA.unprovenBelow, weights }
}
