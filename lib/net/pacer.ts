import { setTimeout as sleep } from 'node:timers/promises'
import { Halt } from '@/lib/core/verdicts'

const LONGEST_PAUSE_MS = 5000
const MOST_SLOWDOWN = 8
const FORGET_AFTER_MS = 10 * 60_000
const HOSTS_BEFORE_TIDYING = 5000
/** Long waits end on a common beat, since waking once for a dozen hosts costs far less than waking for each. */
const BEAT_MS = 20

interface Pace {
  queue: Promise<unknown>
  lastSentAt: number
  pausedUntil: number
  slowdown: number
}

/** Spaces the requests to each host, and backs off when a host asks. */
export class Pacer {
  readonly #hosts = new Map<string, Pace>()
  #tidyAt = HOSTS_BEFORE_TIDYING

  constructor(private readonly requestsPerSecond: number) {}

  /** Resolves when the host may be sent a request. A long Retry-After is obeyed by not asking at all. */
  turn(host: string): Promise<void> {
    const pace = this.#paceOf(host)
    const turn = pace.queue.then(async () => {
      for (;;) {
        const pause = pace.pausedUntil - Date.now()
        if (pause > LONGEST_PAUSE_MS)
          throw new Halt('rate_limited', 'its Retry-After has not passed', Math.ceil(pause / 1000))
        const gapMs = (1000 * pace.slowdown) / this.requestsPerSecond
        const dueAt = Math.max(pace.pausedUntil, pace.lastSentAt + gapMs)
        if (dueAt <= Date.now()) break
        await sleep((gapMs < 10 * BEAT_MS ? dueAt : Math.ceil(dueAt / BEAT_MS) * BEAT_MS) - Date.now())
      }
      pace.lastSentAt = Date.now()
    })
    pace.queue = turn.catch(() => {})
    return turn
  }

  /** A request that had to connect first goes out after its turn. The gap is counted from then. */
  noteSent(host: string): void {
    this.#paceOf(host).lastSentAt = Date.now()
  }

  backOff(host: string, retryAfterSeconds: number | null): void {
    const pace = this.#paceOf(host)
    pace.slowdown = Math.min(pace.slowdown * 2, MOST_SLOWDOWN)
    pace.pausedUntil = Math.max(pace.pausedUntil, Date.now() + 1000 * (retryAfterSeconds ?? 0))
  }

  #paceOf(host: string): Pace {
    let pace = this.#hosts.get(host)
    if (!pace) {
      if (this.#hosts.size >= this.#tidyAt) this.#forgetIdleHosts()
      pace = { queue: Promise.resolve(), lastSentAt: 0, pausedUntil: 0, slowdown: 1 }
      this.#hosts.set(host, pace)
    } else if (isIdle(pace)) {
      pace.slowdown = 1
    }
    return pace
  }

  #forgetIdleHosts(): void {
    for (const [host, pace] of this.#hosts) if (isIdle(pace)) this.#hosts.delete(host)
    this.#tidyAt = this.#hosts.size + HOSTS_BEFORE_TIDYING
  }
}

function isIdle({ lastSentAt, pausedUntil }: Pace): boolean {
  return Date.now() - Math.max(lastSentAt, pausedUntil) > FORGET_AFTER_MS
}

/** Retry-After is a count of seconds or an HTTP date (RFC 9110, 10.2.3). We hold off for a day at most. */
export function readRetryAfter(value: string | null, now: number): number | null {
  if (value === null) return null
  const seconds = /^\d+$/.test(value) ? Number(value) : Math.ceil((Date.parse(value) - now) / 1000)
  return Number.isNaN(seconds) ? null : Math.min(Math.max(seconds, 0), 86_400)
}
