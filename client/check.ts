import { arrayOf, dig, type JsonObject } from '../lib/core/json'
import { type CheckAnswer, type CheckPolicy, DECISIONS } from '../lib/policy/check/answer'
import { BureauError, notABureau } from './errors'
import { originOf } from './origin'
import { Transport } from './transport'

const TIMEOUT_MS = 5000
/** The rest of a quote is not judged, and in version 1 it repeats the URL with its query. */
const QUOTE_FIELDS = ['scheme', 'network', 'asset', 'payTo', 'amount', 'maxAmountRequired']

export interface CheckSettings {
  /** The origin of the Assay to ask. */
  bureau: string
  policy?: CheckPolicy
  /** The query's parameters that may be sent, for a seller whose routes differ only by them. By default none is. */
  keepQuery?: string[]
  /** The default is 5,000. */
  timeoutMs?: number
  /** For asking Assay. Never give it one that pays. */
  fetch?: typeof fetch
}

export interface CheckOptions extends CheckSettings {
  /** The URL that you requested, after redirects. */
  url: string | URL
  /** The entry of `accepts` that you mean to pay. */
  quote?: object
}

export const SETTINGS = ['bureau', 'policy', 'keepQuery', 'timeoutMs', 'fetch']

/** An option that we ignored could be a limit that the buyer relies on. */
export function requireKnown(options: object, names: string[]): void {
  const stray = Object.keys(options).find((name) => !names.includes(name))
  if (stray !== undefined)
    throw new TypeError(`There is no option "${stray}". There are ${names.join(', ')}.`)
}

function withoutSecrets(given: string | URL, keepQuery: string[]): string {
  if (!URL.canParse(given)) throw new TypeError('The URL to check must be a whole URL.')
  const url = new URL(given)
  const kept = [...url.searchParams].filter(([name]) => keepQuery.includes(name))
  return Object.assign(url, {
    username: '',
    password: '',
    hash: '',
    search: new URLSearchParams(kept).toString(),
  }).href
}

function termsOf(quote: object): JsonObject {
  return Object.fromEntries(QUOTE_FIELDS.map((name) => [name, Reflect.get(quote, name)]))
}

function isAnswer(data: unknown): data is CheckAnswer {
  const isDecision = (value: unknown): boolean => DECISIONS.some((decision) => decision === value)
  const reasons = arrayOf(dig(data, 'reasons'))
  return (
    typeof dig(data, 'url') === 'string' &&
    reasons.every((reason) => isDecision(dig(reason, 'effect')) && typeof dig(reason, 'text') === 'string') &&
    isDecision(dig(data, 'decision')) &&
    reasons.some((reason) => dig(reason, 'effect') === dig(data, 'decision'))
  )
}

/** Asks Assay about a purchase. With no sound answer in time, it throws a `BureauError`. */
export async function check(options: CheckOptions): Promise<CheckAnswer> {
  requireKnown(options, [...SETTINGS, 'url', 'quote'])
  const { url, quote, policy, keepQuery = [], timeoutMs = TIMEOUT_MS, fetch: send = fetch } = options
  const bureau = originOf(options.bureau)
  const form = { url: withoutSecrets(url, keepQuery), quote: quote && termsOf(quote), policy }

  const limit = new AbortController()
  const timer = setTimeout(() => limit.abort(), timeoutMs)
  // A fetch that the buyer gave may ignore the signal.
  const late = new Promise<never>((_, reject) => {
    limit.signal.onabort = () =>
      reject(new BureauError('unreachable', `The bureau at ${bureau} did not answer in ${timeoutMs} ms.`))
  })
  const transport = new Transport(bureau, (to, init) => send(to, { ...init, signal: limit.signal }), 0)
  try {
    const data = await Promise.race([late, transport.data<unknown>('/api/v1/check', form)])
    if (isAnswer(data)) return data
    throw notABureau(bureau)
  } finally {
    clearTimeout(timer)
  }
}
