import { DAY_MS } from '@/lib/core/time'

/** Any run stops the clock while it lasts. One that began longer ago than this is a night of the past. */
const LONGEST_RUN_MS = 600_000

export const IN_THE_PAST =
  'The sandbox is still living through its simulated nights, so its chains are in the past and take no payment. Nothing was paid. Try again when they are over.'

export interface ClockSetting {
  /** When night 0 begins. */
  epoch: string
  /** The simulated time, or null to follow the real one. */
  at: string | null
  /** Keeps the chains from following the clock, since they could not go back for nights still to be simulated. */
  holdChains?: boolean
}

export class Clock {
  #epochMs = Date.now()
  #atMs: number | null = null
  holdsChains = false

  set({ epoch, at, holdChains = false }: ClockSetting): void {
    const epochMs = parseTime(epoch)
    this.#atMs = at === null ? null : parseTime(at)
    this.#epochMs = epochMs
    this.holdsChains = holdChains
  }

  get now(): Date {
    return new Date(this.#atMs ?? Date.now())
  }

  /** A payment made now would be dated before the order that it pays. */
  get isInThePast(): boolean {
    return this.holdsChains || Date.now() - this.now.getTime() > LONGEST_RUN_MS
  }

  get night(): number {
    const elapsedMs = this.now.getTime() - this.#epochMs
    return Math.max(0, Math.floor(elapsedMs / DAY_MS))
  }

  /** Negative nights date what was published before the simulation began. */
  startOf(night: number): Date {
    return new Date(this.#epochMs + night * DAY_MS)
  }
}

function parseTime(text: string): number {
  const ms = Date.parse(text)
  if (Number.isNaN(ms)) throw new RangeError(`The sandbox clock needs an ISO time, not "${text}"`)
  return ms
}

export function unixSeconds(time: Date): number {
  return Math.floor(time.getTime() / 1000)
}
