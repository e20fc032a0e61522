import type { Content } from '@/lib/analyser/content'
import { parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import { attentiveNow } from '@/lib/net/attention'
import type { HttpClient, HttpRequest } from '@/lib/net/client'
import type { Reply } from '@/lib/net/reply'
import { curlLine } from '@/lib/protocols/curl'
import type { Observation } from '@/lib/protocols/observation'
import { sameOwner } from '@/lib/protocols/service-id'
import type { Warning } from '@/lib/protocols/warnings'
import { refusalIn } from './refusals'
import { type Robots, RobotsHalt } from './robots'

export const EXCERPT_LENGTH = 600
/** A probe starts no new request once its requests have taken this many timeouts. Pacing is not counted. */
export const TIMEOUTS_PER_PROBE = 3
const SIDE_DOCUMENT_BYTES = 256 * 1024

export interface Outbound {
  http: HttpClient
  robots: Robots
  timeoutMs: number
  trustedOrigin?: string
  /** Is handed each whole MCP tool list, of which an observation holds only the hash. */
  keep?(toolList: Content): Promise<unknown>
}

export interface Exchange {
  request: HttpRequest
  /** Every address that was asked, redirects included. */
  hops: URL[]
  reply?: Reply
  /** Shown in place of the body, where the answer was somewhere else. */
  excerpt?: string
}

export interface Evidence {
  status: number | null
  latencyMs: number | null
  excerpt: string
  curl: string
}

/** One probe's requests and what it has learnt so far, which outlives a failure halfway. */
export class Visit {
  observation: Observation | null = null
  readonly warnings = new Set<Warning>()
  latest: Exchange | null = null
  /** The exchange that decided the verdict, when it is not the latest. */
  decisive: Exchange | null = null
  readonly #replies: Reply[] = []
  readonly #startedAt = attentiveNow()
  #queuedMs = 0

  constructor(readonly outbound: Outbound) {}

  /** Sends a request that robots.txt allows. A Retry-After or a bot challenge ends the probe. */
  async send(request: HttpRequest, { evenIfLate = false } = {}): Promise<Reply> {
    const { http, robots, timeoutMs, trustedOrigin } = this.outbound
    const askedAt = attentiveNow()
    if (!evenIfLate && askedAt - this.#startedAt - this.#queuedMs > timeoutMs * TIMEOUTS_PER_PROBE) {
      throw new Halt('timeout', 'over the whole probe')
    }
    const exchange: Exchange = { request, hops: [] }
    this.latest = exchange
    const permit = (url: URL): Promise<void> => {
      exchange.hops.push(url)
      return robots.permit(url)
    }
    try {
      exchange.reply = await http.send({ ...request, trustedOrigin, permit })
    } finally {
      this.#queuedMs += Math.max(attentiveNow() - askedAt - (exchange.reply?.latencyMs ?? timeoutMs), 0)
    }
    const { reply } = exchange
    this.#replies.push(reply)
    if ([403, 429, 503].includes(reply.status)) await reply.skim()
    const refusal = refusalIn(reply)
    if (refusal) throw refusal
    return reply
  }

  /** A JSON document that adds detail to a probe. Whatever goes wrong, it is simply absent. */
  async sideDocument(url: URL): Promise<{ url: URL; document: unknown } | null> {
    const read = async (): Promise<{ url: URL; document: unknown } | null> => {
      const reply = await this.send({ url, headers: { accept: 'application/json' } })
      const text = await reply.text(SIDE_DOCUMENT_BYTES)
      return reply.ok ? { url: reply.url, document: parseJson(text) } : null
    }
    return read().catch(ignoreHalt)
  }

  /** Marks an observation if the latest exchange passed through a site that `url`'s owner does not hold. */
  relayFrom(url: URL): { isRelayed?: true } {
    return this.latest?.hops.some((hop) => hop.href !== url.href && !sameOwner(hop, url))
      ? { isRelayed: true }
      : {}
  }

  /** Makes the latest exchange the probe's evidence, whatever follows. */
  decide(excerpt?: string): void {
    this.decisive = this.latest && { ...this.latest, excerpt }
  }

  /** Closes every reply, and gives the evidence for the way that the probe ended. */
  finish(target: URL, halt: Halt | null): Evidence {
    for (const reply of this.#replies) reply.close()
    const { userAgent } = this.outbound.http
    if (halt instanceof RobotsHalt) {
      const excerpt = cleanText(halt.excerpt, EXCERPT_LENGTH)
      return { status: halt.status, latencyMs: null, excerpt, curl: curlLine({ url: halt.url }, userAgent) }
    }
    const exchange = this.decisive ?? this.latest
    return {
      status: exchange?.reply?.status ?? null,
      latencyMs: exchange?.reply?.isTimed ? exchange.reply.latencyMs : null,
      excerpt: cleanText(exchange?.excerpt ?? exchange?.reply?.preview, EXCERPT_LENGTH),
      curl: curlLine(exchange?.request ?? { url: target }, userAgent),
    }
  }
}
