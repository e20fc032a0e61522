import type { IncomingHttpHeaders } from 'node:http'
import type { Dispatcher } from 'undici'
import { Halt } from '@/lib/core/verdicts'
import { afterAttentive, attentiveNow, unheardMs } from './attention'
import { explainFailure } from './failures'

const READ_AHEAD_BYTES = 64 * 1024
/** An answer that may have lain unread for longer than this has no latency worth keeping. */
const MOST_DOUBT_MS = 1000

export interface Head {
  status: number
  headers: IncomingHttpHeaders
  /** Without our own stalls. Where one hid the moment of arrival, the host has the benefit of the doubt. */
  latencyMs: number
  isTimed: boolean
}

interface Terms {
  timeoutMs: number
  /** What earlier hops took of that time. */
  spentMs: number
  onSent(): void
}

/**
 * One request and its answer, as undici reports them. Its `request` would wrap each in a stream and an abort signal,
 * which cost more than all the rest of a probe.
 */
export class Transfer implements Dispatcher.DispatchHandler {
  /** Fails only with a Halt. */
  readonly head: Promise<Head>
  /** Lifts the time limit. */
  readonly stopClock: () => void
  readonly #terms: Terms
  readonly #startedAt: number
  #onHead!: (head: Head) => void
  #onNoHead!: (halt: Halt) => void
  #controller: Dispatcher.DispatchController | null = null
  #sent = { at: 0, afterMs: 0 }
  #unread: Buffer[] = []
  #unreadBytes = 0
  #bytesToCome = Infinity
  #outcome: 'complete' | 'closed' | Halt | null = null
  #wakeReader: (() => void) | null = null

  constructor(terms: Terms) {
    const { timeoutMs, spentMs } = terms
    this.#terms = terms
    this.head = new Promise((resolve, reject) => {
      this.#onHead = resolve
      this.#onNoHead = reject
    })
    this.stopClock = afterAttentive(Math.max(timeoutMs - spentMs, 0), () =>
      this.#abort(new Halt('timeout', `${timeoutMs / 1000} s`)),
    )
    this.#startedAt = attentiveNow()
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    // A request can be called off only once it has a connection.
    if (this.#outcome instanceof Halt) {
      controller.abort(this.#outcome)
      return
    }
    this.#sent = { at: performance.now(), afterMs: attentiveNow() - this.#startedAt }
    this.#terms.onSent()
  }

  onResponseStart(_: unknown, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200) return
    this.#bytesToCome = Number(headers['content-length']) || Infinity
    const waitedMs = performance.now() - this.#sent.at
    const doubtMs = Math.min(unheardMs(), waitedMs)
    const latencyMs = this.#terms.spentMs + Math.round(Math.max(this.#sent.afterMs, 0) + waitedMs - doubtMs)
    this.#onHead({ status, headers, latencyMs, isTimed: doubtMs <= MOST_DOUBT_MS })
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#outcome) return
    this.#unread.push(chunk)
    this.#unreadBytes += chunk.length
    this.#bytesToCome -= chunk.length
    // Paused at the last byte, undici would take the host's hanging up for an answer cut short.
    if (this.#unreadBytes > READ_AHEAD_BYTES && this.#bytesToCome !== 0) controller.pause()
    this.#wakeReader?.()
  }

  onResponseEnd(): void {
    this.#end('complete')
  }

  onResponseError(_: unknown, error: unknown): void {
    if (!this.#outcome) this.#end(explainFailure(error))
  }

  /** The body, if all of it is here and none has been read. Most come with their headers. */
  get whole(): Buffer | null {
    if (this.#outcome !== 'complete') return null
    return this.#unread.length === 1 ? (this.#unread[0] as Buffer) : Buffer.concat(this.#unread)
  }

  /** The body as it arrives. What came before a failure is given first. */
  async *chunks(): AsyncGenerator<Buffer> {
    for (;;) {
      const chunk = this.#unread.shift()
      if (chunk) {
        this.#unreadBytes -= chunk.length
        yield chunk
      } else if (this.#outcome) {
        if (this.#outcome === 'complete') return
        throw this.#outcome === 'closed' ? closed() : this.#outcome
      } else {
        await new Promise<void>((wake) => {
          this.#wakeReader = wake
          this.#controller?.resume()
        })
      }
    }
  }

  /** Drops what is unread, and the connection too if more was to come. */
  close(): void {
    if (!this.#outcome) this.#abort(closed())
    if (this.#outcome === 'complete') this.#outcome = 'closed'
    this.#unread = []
  }

  #abort(halt: Halt): void {
    this.#end(halt)
    this.#controller?.abort(halt)
  }

  #end(outcome: 'complete' | Halt): void {
    if (this.#outcome) return
    this.#outcome = outcome
    this.stopClock()
    if (outcome !== 'complete') this.#onNoHead(outcome)
    this.#wakeReader?.()
  }
}

function closed(): Halt {
  return new Halt('connection', 'UND_ERR_ABORTED')
}
