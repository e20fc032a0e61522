import { setTimeout as sleep } from 'node:timers/promises'
import { type JsonObject, parseJson } from '@/lib/core/json'
import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import type { Reply } from '@/lib/net/reply'
import { findAnswer, findStreamedAnswer, type RpcAnswer, rpcMessage } from '@/lib/protocols/json-rpc'
import { STATELESS_VERSION, statelessParams } from '@/lib/protocols/mcp/messages'
import { readEvents, type StreamPosition } from '@/lib/protocols/sse'
import type { Visit } from '../visit'
import { type CallResult, type Channel, MAX_MCP_BYTES, POST_HEADERS } from './channel'

const RESUMES = { most: 3, longestWaitMs: 5000 }
const HEADER_VALUE = /^[\x20-\x7e]{1,1024}$/

export function isEventStream(reply: Reply): boolean {
  return /^text\/event-stream/i.test(reply.header('content-type') ?? '')
}

/** Streamable HTTP, with or without a session, and its stateless 2026 form. */
export class HttpChannel implements Channel {
  readonly transport = 'streamable-http'
  /** Set once a version is agreed, and then sent with every request. */
  version: string | null = null
  sessionId: string | null = null
  /** The server answered a POST by opening the 2024 transport's stream. */
  sawOldTransport = false
  #lastId = 0

  constructor(
    private readonly visit: Visit,
    private url: URL,
  ) {}

  async call(method: string, params?: JsonObject): Promise<CallResult> {
    const id = ++this.#lastId
    const isStateless = this.version === STATELESS_VERSION
    const message = rpcMessage(method, isStateless ? statelessParams(params) : params, id)
    const reply = await this.#post(message, isStateless ? { 'mcp-method': method } : {})
    const issued = reply.header('mcp-session-id')
    if (issued && HEADER_VALUE.test(issued) && this.sessionId === null) {
      this.sessionId = issued
      // A session belongs to the address that issued it, and would not follow a redirect to another origin.
      this.url = reply.url
    }
    if (isEventStream(reply) && reply.ok)
      return { status: reply.status, answer: await this.#awaitAnswer(reply, id) }
    const text = reply.ok ? await reply.text(MAX_MCP_BYTES) : await reply.skim()
    return { status: reply.status, answer: findAnswer(parseJson(text), id) }
  }

  async notify(method: string): Promise<void> {
    await (await this.#post(rpcMessage(method), {})).skim()
  }

  /** Frees the server's session, if it made one. Any answer will do. */
  async close(): Promise<void> {
    if (this.sessionId === null) return
    const request = { url: this.url, method: 'DELETE', headers: this.#headers() } as const
    this.sessionId = null
    // The goodbye is no evidence of anything.
    const { latest } = this.visit
    await this.visit.send(request, { evenIfLate: true }).then((reply) => reply.skim(), ignoreHalt)
    this.visit.latest = latest
  }

  #headers(): Record<string, string> {
    return {
      ...(this.version && { 'mcp-protocol-version': this.version }),
      ...(this.sessionId && { 'mcp-session-id': this.sessionId }),
    }
  }

  #post(body: string, extra: Record<string, string>): Promise<Reply> {
    return this.visit.send({
      url: this.url,
      method: 'POST',
      headers: { ...POST_HEADERS, ...this.#headers(), ...extra },
      body,
    })
  }

  /** Stops at the answer without waiting for the close, and resumes a stream that ended or broke before it. */
  async #awaitAnswer(first: Reply, id: number): Promise<RpcAnswer | null> {
    const position: StreamPosition = {}
    let reply = first
    for (let resumes = 0; reply.ok && isEventStream(reply); resumes++) {
      try {
        for await (const { event, data } of readEvents(reply.stream(MAX_MCP_BYTES), position)) {
          this.sawOldTransport ||= event === 'endpoint'
          const answer = findStreamedAnswer(parseJson(data), id)
          if (answer || event === 'endpoint') return answer
        }
      } catch (error) {
        const isCut = error instanceof Halt && error.reason === 'connection'
        if (!isCut || !position.lastEventId || resumes === RESUMES.most) throw error
      }
      const { lastEventId = '', retryMs = 0 } = position
      if (resumes === RESUMES.most || !HEADER_VALUE.test(lastEventId)) break
      await sleep(Math.min(retryMs, RESUMES.longestWaitMs))
      const headers = { accept: 'text/event-stream', 'last-event-id': lastEventId, ...this.#headers() }
      reply = await this.visit.send({ url: this.url, headers })
    }
    return null
  }
}
