import { dig, isObject, parseJson } from '../lib/core/json'
import type { Receipt } from '../lib/protocols/reputation/reports'
import { BureauError, notABureau } from './errors'

const TIMEOUT_MS = 30_000
const FIRST_WAIT_MS = 500
/** The bureau's allowances last a minute, and a signature is good for ten. */
const LONGEST_WAIT_MS = 60_000

function refusalOf(response: Response, text: string): BureauError {
  const { status, headers } = response
  const body = parseJson(text)
  const retryAfter = /^\d+$/.exec(headers.get('retry-after') ?? '')
  const problem = { ...(retryAfter && { retryAfter: Number(retryAfter[0]) }), ...(isObject(body) && body) }
  const [code, detail] = [dig(body, 'code'), dig(body, 'detail')]
  return typeof code === 'string' && typeof detail === 'string'
    ? new BureauError(code, detail, status, problem)
    : new BureauError('bad_reply', `The bureau answered ${status}, and did not say why.`, status, problem)
}

function waitMsAfter({ problem: { retryAfter } }: BureauError, attempt: number): number {
  if (typeof retryAfter === 'number') return retryAfter * 1000
  return Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS) * (1 - Math.random() / 2)
}

/** Requests to one bureau. Each is safe to repeat, since the bureau takes a signed submission once. */
export class Transport {
  constructor(
    private readonly origin: string,
    private readonly send: typeof fetch,
    private readonly retries: number,
  ) {}

  /** A GET, or with a form a POST, whose every attempt has the same bytes. */
  async text(path: string, form?: object): Promise<string> {
    const init = form && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(form),
    }
    for (let attempt = 0; ; attempt++) {
      const answer = await this.#attempt(path, init)
      if (typeof answer === 'string') return answer
      const waitMs = waitMsAfter(answer, attempt)
      if (!answer.isTransient || attempt >= this.retries || waitMs > LONGEST_WAIT_MS) throw answer
      await new Promise((resolve) => setTimeout(resolve, waitMs))
    }
  }

  /** The `data` of a reply. */
  async data<Data>(path: string, form?: object): Promise<Data> {
    const data = dig(parseJson(await this.text(path, form)), 'data')
    if (data) return data as Data
    throw notABureau(this.origin)
  }

  /** Null when other submissions had already recorded all of it. */
  async submit<Answer = Receipt>(route: string, form: object): Promise<Answer | null> {
    try {
      return await this.data<Answer>(`/api/v1/bureau/${route}`, form)
    } catch (error) {
      if (!(error instanceof BureauError)) throw error
      if (error.code === 'replayed' && error.problem.receipt) return error.problem.receipt as Answer
      if (error.code === 'duplicate' || error.code === 'unchanged') return null
      throw error
    }
  }

  async #attempt(path: string, init?: RequestInit): Promise<string | BureauError> {
    // A browser's fetch refuses to be called as another object's method.
    const { send, origin } = this
    try {
      const response = await send(origin + path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })
      const text = await response.text()
      return response.ok ? text : refusalOf(response, text)
    } catch (cause) {
      return new BureauError('unreachable', `The bureau at ${origin} did not answer.`, null, {}, { cause })
    }
  }
}
