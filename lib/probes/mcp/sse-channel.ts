import type { EventSourceMessage } from 'eventsource-parser'
import { type JsonObject, parseJson } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { afterAttentive } from '@/lib/net/attention'
import type { Reply } from '@/lib/net/reply'
import { readWebUrl } from '@/lib/protocols/addresses'
import { findStreamedAnswer, rpcMessage } from '@/lib/protocols/json-rpc'
import { readEvents } from '@/lib/protocols/sse'
import type { Visit } from '../visit'
import { type CallResult, type Channel, MAX_MCP_BYTES, POST_HEADERS } from './channel'

/** The 2024 transport: messages go to an announced inbox, and answers come back on one open stream. */
export class SseChannel implements Channel {
  readonly transport = 'sse'
  readonly #events: AsyncGenerator<EventSourceMessage>
  #inbox: URL
  #lastId = 0

  constructor(
    private readonly visit: Visit,
    private readonly stream: Reply,
  ) {
    // Later requests wait their turn at the host, which is no fault of the stream's.
    stream.keepOpen()
    this.#events = readEvents(stream.stream(MAX_MCP_BYTES))
    this.#inbox = stream.url
  }

  async awaitInbox(): Promise<void> {
    let hasSpoken = false
    const announced = await this.#awaitEvent(({ event, data }) => {
      hasSpoken = true
      return event === 'endpoint' ? data : null
    }).catch((error: unknown) => {
      // A stream of other events is alive, and is something else.
      if (hasSpoken && error instanceof Halt && error.reason === 'timeout') return null
      throw error
    })
    const inbox = readWebUrl(announced, this.stream.url)
    if (typeof inbox === 'string') throw new Halt('not_protocol', 'the stream announced no message address')
    if (inbox.origin !== this.stream.url.origin)
      throw new Halt('not_protocol', 'the stream points at another origin')
    this.#inbox = inbox
  }

  async call(method: string, params?: JsonObject): Promise<CallResult> {
    const id = ++this.#lastId
    const { ok, status } = await this.#post(rpcMessage(method, params, id))
    return {
      status,
      answer: ok ? await this.#awaitEvent(({ data }) => findStreamedAnswer(parseJson(data), id)) : null,
    }
  }

  async notify(method: string): Promise<void> {
    await this.#post(rpcMessage(method))
  }

  async #post(body: string): Promise<Reply> {
    const reply = await this.visit.send({ url: this.#inbox, method: 'POST', headers: POST_HEADERS, body })
    await reply.skim()
    return reply
  }

  /** The stream outlives several requests, so each wait on it has a time limit of its own. */
  async #awaitEvent<Found>(pick: (event: EventSourceMessage) => Found | null): Promise<Found | null> {
    const { timeoutMs } = this.visit.outbound
    let isLate = false
    const cancel = afterAttentive(timeoutMs, () => {
      isLate = true
      this.stream.close()
    })
    try {
      for (let next = await this.#events.next(); !next.done; next = await this.#events.next()) {
        const found = pick(next.value)
        if (found !== null) return found
      }
      return null
    } catch (error) {
      throw isLate ? new Halt('timeout', `${timeoutMs / 1000} s`) : error
    } finally {
      cancel()
    }
  }
}
