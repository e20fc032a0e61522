import { setTimeout as sleep } from 'node:timers/promises'
import { afterAttentive } from '@/lib/net/attention'

const LISTEN = { times: 10, everyMs: 50 }
const OUTAGE_REMEMBERED_MS = 2000
/** TCP sends a lost packet again in time after an outage of up to about five seconds. These add up to less. */
const SUSPICIOUS = { silenceMs: 2000, witnessMs: 1500 }
/** So many hosts seldom fail by themselves with no sign of life between them. */
const FAILURES_IN_A_ROW = 5

interface Signs {
  /** When the thing was last seen to work. */
  lastSeenAt(): number
  findWitnesses(): Promise<URL[]>
  /** Tries it on a host that should be there. */
  ask(witness: URL): Promise<unknown>
}

/** Watches one thing of our own that every probe needs, by the signs that it works. */
export class Vigil {
  #asking: Promise<void> | null = null
  #foundOutAt = 0
  #doubtedAt: number | null = null
  #cameBackAt = 0
  #failures = { since: 0, hosts: new Set<string>() }

  constructor(private readonly signs: Signs) {}

  /** When it was last found to work again after an outage, or what may have been one. */
  get cameBackAt(): number {
    this.#noteRecovery()
    return this.#cameBackAt
  }

  async worksNow(): Promise<boolean> {
    const since = Date.now()
    const hasSeen = (): boolean => this.signs.lastSeenAt() > since
    if (this.#isKnownOut()) return false
    for (let wait = 0; wait < LISTEN.times && !hasSeen(); wait++) await sleep(LISTEN.everyMs)
    // Witnesses that were already being asked may have spoken before the failure.
    if (!hasSeen() && this.#asking) await this.#asking
    if (!hasSeen() && !this.#isKnownOut()) await this.#askWitnesses()
    return hasSeen()
  }

  lookIntoSilence(): void {
    this.#noteRecovery()
    const isSilent = Date.now() - this.signs.lastSeenAt() >= SUSPICIOUS.silenceMs
    // The next failure asks again, and it is there that an error is passed on.
    if (isSilent && !this.#isKnownOut()) this.#askWitnesses().catch(() => {})
  }

  #isKnownOut(): boolean {
    return Date.now() - this.#foundOutAt < OUTAGE_REMEMBERED_MS && this.signs.lastSeenAt() < this.#foundOutAt
  }

  noteFailure(host: string): void {
    const since = this.signs.lastSeenAt()
    if (since !== this.#failures.since) this.#failures = { since, hosts: new Set() }
    if (this.#failures.hosts.add(host).size >= FAILURES_IN_A_ROW) this.#doubt()
  }

  #doubt(): void {
    this.#noteRecovery()
    this.#doubtedAt ??= Date.now()
  }

  #noteRecovery(): void {
    if (this.#doubtedAt === null || this.signs.lastSeenAt() < this.#doubtedAt) return
    this.#cameBackAt = Date.now()
    this.#doubtedAt = null
  }

  #askWitnesses(): Promise<void> {
    this.#asking ??= this.#askEach().finally(() => {
      this.#asking = null
    })
    return this.#asking
  }

  async #askEach(): Promise<void> {
    const since = Date.now()
    const hasSeen = (): boolean => this.signs.lastSeenAt() >= since
    for (const witness of await this.signs.findWitnesses()) {
      const cancel = afterAttentive(SUSPICIOUS.witnessMs, () => hasSeen() || this.#doubt())
      await this.signs.ask(witness).finally(cancel)
      if (hasSeen()) return
      this.#doubt()
    }
    this.#doubt()
    this.#foundOutAt = Date.now()
  }
}
