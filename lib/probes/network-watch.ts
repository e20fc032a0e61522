import { setTimeout as sleep } from 'node:timers/promises'
import { ignoreHalt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import { GATEWAY_ERRORS } from '@/lib/net/failures'
import type { ProbeResult } from './probe'

const LISTEN = { times: 10, everyMs: 50 }
const OUTAGE_REMEMBERED_MS = 2000

/** Whether a result would look just the same if the fault were in our own network. */
export function mayBeOurFault({ reason, status }: ProbeResult): boolean {
  if (['dns', 'connection', 'timeout'].includes(reason)) return true
  // A proxy that has lost its way out answers plain HTTP with these.
  return ['server_error', 'robots_unreachable'].includes(reason) && GATEWAY_ERRORS.includes(status ?? 0)
}

/** Tells a dead host from our own outage: a failure counts only if some host answers after it. */
export class NetworkWatch {
  #asking: Promise<void> | null = null
  #foundOutAt = 0
  #isInDoubt = false
  #cameBackAt = 0

  constructor(
    private readonly http: HttpClient,
    /** Hosts that should be answering, asked only when nothing else is heard. */
    private readonly findWitnesses: () => Promise<URL[]>,
  ) {}

  async isUp(): Promise<boolean> {
    const isUp = await this.#listen()
    if (isUp && this.#isInDoubt) this.#cameBackAt = Date.now()
    this.#isInDoubt = !isUp
    return isUp
  }

  /** Whether an outage, or what may have been one, was seen to end at or after this time. */
  cameBackSince(time: number): boolean {
    return this.#cameBackAt >= time
  }

  async #listen(): Promise<boolean> {
    const since = Date.now()
    const hasHeard = (): boolean => this.http.lastHeardAt > since
    if (since - this.#foundOutAt < OUTAGE_REMEMBERED_MS && this.http.lastHeardAt < this.#foundOutAt)
      return false
    for (let wait = 0; wait < LISTEN.times && !hasHeard(); wait++) await sleep(LISTEN.everyMs)
    if (hasHeard()) return true

    this.#asking ??= this.#askWitnesses().finally(() => {
      this.#asking = null
    })
    await this.#asking
    if (!hasHeard()) this.#foundOutAt = Date.now()
    return hasHeard()
  }

  async #askWitnesses(): Promise<void> {
    const since = Date.now()
    for (const witness of await this.findWitnesses()) {
      await this.http.send({ url: new URL('/robots.txt', witness) }).then((reply) => reply.skim(), ignoreHalt)
      if (this.http.lastHeardAt >= since) return
      this.#isInDoubt = true
    }
  }
}
