import { DAY_MS } from '@/lib/core/time'
import { POLICY } from '@/lib/protocols/reputation/policy'

/** Reports give three decimals. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000
}

/** Rounding never turns a few into none, or nearly all into all. */
export function shareOf(part: number, whole: number): number | null {
  if (whole === 0) return null
  return part <= 0 || part >= whole
    ? Number(part > 0)
    : Math.min(Math.max(rounded(part / whole), 0.001), 0.999)
}

/** How much each party has of something. */
export class Tally {
  readonly #amounts = new Map<number, number>()
  total = 0

  add(party: number, amount = 1): void {
    this.#amounts.set(party, (this.#amounts.get(party) ?? 0) + amount)
    this.total += amount
  }

  get parties(): number {
    return this.#amounts.size
  }

  get largest(): number {
    let largest = 0
    for (const amount of this.#amounts.values()) largest = Math.max(largest, amount)
    return largest
  }
}

export function windowStart(now: number): number {
  return now - POLICY.recordDays * DAY_MS
}
