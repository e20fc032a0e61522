import { arrayOf, dig, isObject, type JsonObject, parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import type { Reason } from '@/lib/core/verdicts'
import type { Warning } from '../warnings'
import { MAX_OPTIONS, type PaymentOption, readOption } from './options'

const NODE_HEADER_LIMIT = 16 * 1024

export interface Terms {
  x402Version: 1 | 2
  description: string
  options: PaymentOption[]
  warnings: Warning[]
}

export type Challenge =
  Terms | Extract<Reason, 'no_terms' | 'bad_terms' | 'bad_amount' | 'v2_without_header' | 'wallet_sign_in'>

export function decodeHeader(header: string): string {
  return Buffer.from(header, 'base64').toString('utf8')
}

function readTerms(document: JsonObject, x402Version: 1 | 2): Challenge {
  const entries = arrayOf(document.accepts).slice(0, MAX_OPTIONS)
  if (entries.length === 0)
    return dig(document, 'extensions', 'sign-in-with-x') ? 'wallet_sign_in' : 'no_terms'
  const read = entries.map((entry) => readOption(entry, x402Version))
  const options = read.filter((option) => typeof option !== 'string')
  if (options.length === 0) return read.includes('bad_amount') ? 'bad_amount' : 'bad_terms'

  const warnings: Warning[] = []
  if (options.length < entries.length) warnings.push('bad_option')
  if (entries.some((entry) => typeof dig(entry, 'maxTimeoutSeconds') !== 'number'))
    warnings.push('no_timeout')
  if (x402Version === 2 && !dig(document, 'resource', 'url')) warnings.push('no_resource')
  const description = cleanText(
    dig(document, 'resource', 'description') ?? dig(entries[0], 'description'),
    500,
  )
  return { x402Version, description, options, warnings }
}

/** The terms in a PAYMENT-REQUIRED header. */
export function readHeaderChallenge(header: string): Challenge {
  const document = parseJson(decodeHeader(header))
  if (!isObject(document) || (document.x402Version !== 1 && document.x402Version !== 2)) return 'no_terms'
  const terms = readTerms(document, document.x402Version)
  if (typeof terms !== 'string' && header.length > NODE_HEADER_LIMIT) terms.warnings.push('large_header')
  return terms
}

/** The terms in a 402 body. The reference client takes only version 1 from there. */
export function readBodyChallenge(body: string): Challenge {
  const document = parseJson(body)
  if (!isObject(document)) return 'no_terms'
  if (document.x402Version === 1) return readTerms(document, 1)
  return document.x402Version === 2 ? 'v2_without_header' : 'no_terms'
}
