import type { LookupFunction } from 'node:net'
import type { Dispatcher } from 'undici'
import type { Config } from '@/lib/core/config'
import { Halt } from '@/lib/core/verdicts'
import { readWebUrl, URL_DEFECTS } from '@/lib/protocols/addresses'
import { hostOf } from '@/lib/protocols/service-id'
import { GATEWAY_ERRORS } from './failures'
import { Pacer } from './pacer'
import { proxyFailureIn } from './proxy'
import { Reply } from './reply'
import { Routes } from './routes'
import { Transfer } from './transfer'

export const BOT_NAME = 'AssayBot'
export const MAX_REDIRECTS = 5
const REDIRECTS = [301, 302, 303, 307, 308]
const SECRET_HEADERS = ['mcp-session-id', 'authorization', 'token']

export interface HttpRequest {
  url: URL
  method?: 'GET' | 'POST' | 'DELETE'
  headers?: Record<string, string>
  body?: string
  /** For all hops and the body together. */
  timeoutMs?: number
  /** The one origin that the operator vouches for, which may be private. A redirect elsewhere is guarded. */
  trustedOrigin?: string
  /** A call to a chain's node, which has a pace of its own. */
  isRpc?: true
  /** The first answer is the caller's to judge: no redirect is followed, and a 429 holds up nobody else on the host. */
  isOneHop?: true
  /** Runs before every hop, and may refuse it by throwing. */
  permit?(url: URL): Promise<void>
}

/** The next hop, by the Fetch standard's rules. A session id or a key is not handed to another origin. */
function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const url = readWebUrl(location, request.url)
  if (typeof url === 'string') throw new Halt('bad_redirect', `its Location ${URL_DEFECTS[url]}`)
  const headers = { ...request.headers }
  if (url.origin !== request.url.origin) for (const name of SECRET_HEADERS) delete headers[name]
  if (status >= 307 || (status !== 303 && request.method !== 'POST')) return { ...request, url, headers }
  delete headers['content-type']
  return { ...request, url, headers, method: 'GET', body: undefined }
}

/** The one door for outbound HTTP: named, paced per host, capped, and closed to non-public addresses. */
export class HttpClient {
  readonly userAgent: string
  /** When a host last answered, which shows that our own network worked then. */
  lastHeardAt = 0
  readonly #config: Config
  readonly #pacers: { hosts: Pacer; nodes: Pacer }
  readonly #routes: Routes

  constructor(config: Config, resolve?: LookupFunction) {
    this.userAgent = `${BOT_NAME}/1.0 (+${config.publicUrl}/methodology#contact)`
    this.#config = config
    this.#pacers = { hosts: new Pacer(config.hostRps), nodes: new Pacer(config.rpcRps) }
    this.#routes = new Routes(config, resolve)
  }

  /** Fails only with a Halt. The caller reads or closes the reply. */
  async send(first: HttpRequest): Promise<Reply> {
    const pacer = first.isRpc ? this.#pacers.nodes : this.#pacers.hosts
    let request = first
    let spentMs = 0
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const { dispatcher, isTrusted, isForwarded } = this.#routes.to(request.url, request.trustedOrigin)
      await request.permit?.(request.url)
      const host = hostOf(request.url)
      await pacer.turn(host)
      const transfer = this.#dispatch(dispatcher, request, spentMs, () => pacer.noteSent(host))
      const reply = new Reply(request.url, await transfer.head, transfer)
      const proxyFailure = isForwarded ? proxyFailureIn(reply) : null
      if (proxyFailure) {
        reply.close()
        throw proxyFailure
      }

      // A proxy can send a gateway error by itself.
      if (!isTrusted && !GATEWAY_ERRORS.includes(reply.status)) this.lastHeardAt = Date.now()

      if (request.isOneHop) return reply
      if (reply.status === 429) pacer.backOff(host, reply.retryAfterSeconds)
      const location = reply.header('location')
      if (!REDIRECTS.includes(reply.status) || location === null) return reply
      reply.close()
      spentMs = reply.latencyMs
      request = redirected(request, reply.status, location)
    }
    throw new Halt('too_many_redirects', `more than ${MAX_REDIRECTS}`)
  }

  /** When a stranger's name last resolved, which shows that our own resolver worked then. */
  get lastResolvedAt(): number {
    return this.#routes.lastResolvedAt
  }

  /** Whether a host's name leads to a non-public address now. Only `send` can tell for the moment of connecting. */
  resolvesPrivately(url: URL): Promise<boolean> {
    return this.#routes.resolvesPrivately(url)
  }

  close(): Promise<void> {
    return this.#routes.close()
  }

  #dispatch(dispatcher: Dispatcher, request: HttpRequest, spentMs: number, onSent: () => void): Transfer {
    const { url, method = 'GET', body, timeoutMs = this.#config.timeoutMs } = request
    const headers = {
      accept: '*/*',
      'accept-encoding': 'gzip, br',
      ...request.headers,
      'user-agent': this.userAgent,
    }
    const transfer = new Transfer({ timeoutMs, spentMs, onSent })
    try {
      dispatcher.dispatch(
        { origin: url.origin, path: url.pathname + url.search, method, headers, body },
        transfer,
      )
    } catch (error) {
      transfer.onResponseError(null, error)
    }
    return transfer
  }
}
