import type { EvidenceItem } from '../lib/protocols/reputation/evidence-forms'
import type { Delivery } from './batches'
import { BureauError } from './errors'

interface Options {
  send(items: EvidenceItem[]): Promise<Delivery>
  maxQueued: number
  flushMs: number
  warn(error: unknown): void
}

/** Facts on their way to the bureau. Those being judged or sent count towards its bound. */
export class Outbox {
  readonly #judging = new Set<Promise<void>>()
  readonly #queued: EvidenceItem[] = []
  #dropped = 0
  #lastSend: Promise<unknown> = Promise.resolve()
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(private readonly options: Options) {}

  /** False when it is full, and `make` was not called. */
  add(make: () => Promise<EvidenceItem>): boolean {
    if (this.#queued.length + this.#judging.size >= this.options.maxQueued) {
      if (this.#dropped++ === 0)
        this.options.warn(new RangeError('The queue is full, so calls go unreported.'))
      return false
    }
    const judging = make()
      .then((item) => void this.#queued.push(item), this.options.warn)
      .finally(() => {
        this.#judging.delete(judging)
        this.#schedule()
      })
    this.#judging.add(judging)
    return true
  }

  async flush(): Promise<Delivery> {
    await Promise.all(this.#judging)
    return this.#sendInTurn()
  }

  #sendInTurn(): Promise<Delivery> {
    const sending = this.#lastSend.then(() => this.#send())
    this.#lastSend = sending.catch(() => {})
    return sending
  }

  /** After a failure the facts stay, for the next try. */
  async #send(): Promise<Delivery> {
    clearTimeout(this.#timer)
    const items = [...this.#queued]
    try {
      const delivery = await this.options.send(items)
      this.#queued.splice(0, items.length)
      this.#dropped = 0
      return delivery
    } finally {
      this.#timer = undefined
      this.#schedule()
    }
  }

  #schedule(): void {
    const { flushMs, warn } = this.options
    if (this.#timer !== undefined || this.#queued.length === 0 || !Number.isFinite(flushMs)) return
    const warnOfRefused = ({ refused }: Delivery): void => {
      for (const one of refused) warn(new BureauError(one.code, one.detail, 422, { ...one }))
    }
    this.#timer = setTimeout(() => this.#sendInTurn().then(warnOfRefused, warn), flushMs)
    // Where a timer would keep the process alive, this one does not.
    Object(this.#timer).unref?.()
  }
}
