import { setTimeout as sleep } from 'node:timers/promises'
import type { Config } from '@/lib/core/config'
import { dig, isObject, parseJson } from '@/lib/core/json'
import type { Chain } from '@/lib/core/networks'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import { faultOf, type RpcFault } from '@/lib/protocols/rpc/faults'

const MAX_REPLY_BYTES = 32 * 1024 * 1024
// A range of logs takes a node far longer than a probe takes a host.
const TIMEOUTS_PER_CALL = 3
const PAUSES_MS: Partial<Record<RpcFault, number[]>> = { rate: [500, 2000, 8000], outage: [200] }
const LONGEST_PAUSE_MS = 60_000

export interface RpcContext {
  config: Config
  http: HttpClient
  signal: AbortSignal
}

/** Its message names the node's host and never its URL, which may hold a key. */
export class RpcFailure extends Halt {
  override name = 'RpcFailure'
  /** As the node gave them, which is where viem looks for a revert. */
  code?: number
  data?: unknown

  constructor(
    readonly fault: RpcFault,
    host: string,
    text: string,
    retryAfterSeconds: number | null = null,
  ) {
    super(fault === 'rate' ? 'rate_limited' : 'server_error', text, retryAfterSeconds)
    this.message = `${host}: ${text}`
  }
}

/** The failure behind an error that a client library has wrapped. */
export function rpcFailureIn(error: unknown): RpcFailure | null {
  if (error instanceof RpcFailure) return error
  return error instanceof Error ? rpcFailureIn(error.cause) : null
}

export type RpcCall = (method: string, params?: unknown) => Promise<unknown>
/** Says what is wrong with a node, or null when it may be used. */
export type NodeCheck = (call: RpcCall) => Promise<string | null>

function withoutKey(text: string, url: URL): string {
  const secrets = [...url.pathname.split('/'), ...url.searchParams.values(), url.password]
  return secrets
    .filter(({ length }) => length >= 12)
    .reduce((safe, secret) => safe.replaceAll(secret, '…'), text)
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {}
  const pair = Buffer.from(unescape(`${username}:${password}`), 'latin1')
  return { authorization: `Basic ${pair.toString('base64')}` }
}

/** One chain's nodes, in the operator's order. It keeps to one until that fails, and then moves to the next. */
export class RpcPool {
  /** Requests sent so far, retries included. */
  calls = 0
  readonly #urls: URL[]
  readonly #checks: NodeCheck[] = []
  readonly #verdicts = new Map<URL, Promise<string | null>>()
  #current = 0

  constructor(
    private readonly context: RpcContext,
    chain: Chain,
  ) {
    this.#urls = context.config.rpcUrls[chain].map((url) => new URL(url))
  }

  /** Which node the next request goes to. */
  get node(): number {
    return this.#current
  }

  /** From now on, a node must pass this before its answers are believed. */
  require(check: NodeCheck): void {
    this.#checks.push(check)
    this.#verdicts.clear()
  }

  /** Fails with an RpcFailure. A range that is too wide is the caller's to narrow, unless it says that it cannot. */
  async request(method: string, params: unknown = [], { canNarrow = false } = {}): Promise<unknown> {
    const first = this.#current
    let failure: unknown
    for (let turn = 0; turn < this.#urls.length; turn++) {
      const node = (first + turn) % this.#urls.length
      try {
        const url = this.#urls[node] as URL
        await this.#admit(url)
        const result = await this.#patiently(url, method, params)
        if (turn > 0) this.#current = node
        return result
      } catch (error) {
        if (!(error instanceof RpcFailure) || error.fault === 'revert') throw error
        if (error.fault === 'range' && canNarrow) {
          this.#current = node
          throw error
        }
        failure ??= error
      }
    }
    throw failure
  }

  /** Asks one node after another until an answer is good enough, and gives all the answers. */
  async canvass<Answer>(
    ask: () => Promise<Answer>,
    isEnough: (answer: Answer) => boolean,
  ): Promise<Answer[]> {
    const answers = [await ask()]
    for (let left = this.#urls.length - 1; left > 0 && !isEnough(answers.at(-1) as Answer); left--) {
      this.#current = (this.#current + 1) % this.#urls.length
      answers.push(await ask())
    }
    return answers
  }

  async #admit(url: URL): Promise<void> {
    const check = async (): Promise<string | null> => {
      for (const one of this.#checks) {
        const defect = await one((method, params = []) => this.#patiently(url, method, params))
        if (defect) return defect
      }
      return null
    }
    const verdict = this.#verdicts.get(url) ?? check()
    this.#verdicts.set(url, verdict)
    // A node that did not answer may yet.
    verdict.catch(() => this.#verdicts.delete(url))
    const defect = await verdict
    if (defect) throw new RpcFailure('rejected', url.host, defect)
  }

  async #patiently(url: URL, method: string, params: unknown): Promise<unknown> {
    const { signal } = this.context
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#send(url, method, params)
      } catch (error) {
        signal.throwIfAborted()
        if (!(error instanceof RpcFailure)) throw error
        const pauseMs = Math.max(
          PAUSES_MS[error.fault]?.[attempt] ?? Infinity,
          1000 * (error.retryAfterSeconds ?? 0),
        )
        if (pauseMs > LONGEST_PAUSE_MS) throw error
        await sleep(pauseMs, null, { signal }).catch(() => signal.throwIfAborted())
      }
    }
  }

  async #send(url: URL, method: string, params: unknown): Promise<unknown> {
    const { config, http } = this.context
    const id = ++this.calls
    try {
      const reply = await http.send({
        url,
        method: 'POST',
        headers: { 'content-type': 'application/json', ...credentialsOf(url) },
        body: JSON.stringify({ jsonrpc: '2.0', id, method, params }),
        timeoutMs: config.timeoutMs * TIMEOUTS_PER_CALL,
        trustedOrigin: url.origin,
        isRpc: true,
      })
      const answer = parseJson(await reply.text(MAX_REPLY_BYTES))
      const error = dig(answer, 'error')
      if (reply.ok && error == null && isObject(answer) && 'result' in answer) return answer.result

      const code = dig(error, 'code')
      const said = cleanText(withoutKey(cleanText(dig(error, 'message') ?? error, 2000), url), 300)
      const fault = faultOf(reply.status, typeof code === 'number' ? code : null, said)
      const text = said || (reply.ok ? 'its answer is not JSON-RPC' : `HTTP ${reply.status}`)
      const failure = new RpcFailure(fault, url.host, text, reply.retryAfterSeconds)
      throw Object.assign(failure, typeof code === 'number' && { code, data: dig(error, 'data') })
    } catch (error) {
      if (error instanceof RpcFailure || !(error instanceof Halt)) throw error
      const fault =
        error.reason === 'too_large' ? 'range' : error.reason === 'rate_limited' ? 'rate' : 'outage'
      throw new RpcFailure(fault, url.host, error.message, error.retryAfterSeconds)
    }
  }
}
