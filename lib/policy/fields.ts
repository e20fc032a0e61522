// Fields that people type or paste. Each is tidied, or refused with its cause, and never cut short.
import { z } from 'zod'
import { isSolanaAddress } from '@/lib/core/address-checks'
import { formatCount } from '@/lib/core/text'
import { MAX_URL_LENGTH, readWebUrl } from '@/lib/protocols/addresses'
import { foldServiceId, isServiceId, serviceIdOf } from '@/lib/protocols/service-id'
import { readTarget } from './targets'

export const TEXT_LIMITS = { line: 200, prose: 4000 } as const
/** Room for the longest prose with every character escaped, and a smart wallet's signature. */
export const MAX_FORM_BYTES = 48 * 1024

// Direction marks reorder what is shown, and PostgreSQL stores no NUL.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu

function tidy(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .toWellFormed()
}

function sized(shape: (text: string) => string, min: number, max: number): z.ZodType<string, string> {
  return z
    .string({ error: 'must be text' })
    .transform(shape)
    .refine((text) => text.length >= min, {
      error: min === 1 ? 'must not be empty' : `must be at least ${min} characters`,
    })
    .refine((text) => text.length <= max, { error: `must be at most ${formatCount(max)} characters` })
}

/** Plain text in paragraphs. */
export function prose(min = 1, max: number = TEXT_LIMITS.prose): z.ZodType<string, string> {
  return sized(tidy, min, max)
}

export function line(min = 1, max: number = TEXT_LIMITS.line): z.ZodType<string, string> {
  return sized((text) => tidy(text).replace(/\s+/g, ' '), min, max)
}

/** Without the spaces, quotes, brackets and invisible marks that come along with a copy. */
export function unwrap(pasted: string): string {
  const text = pasted.replace(/\p{Cf}/gu, '').replace(/^[\s"'`<“‘]+/, '')
  // Without the lookbehind, a long run in the middle is tried again from each of its characters.
  return text.replace(/(?<![\s"'`>”’,;])[\s"'`>”’,;]+$/, '')
}

/** A web address, with or without its scheme. */
export function readPastedUrl(pasted: string): URL | null {
  const text = unwrap(pasted)
  const url = readWebUrl(/^[a-z][\w+.-]*:\/\//i.test(text) ? text : `https://${text.replace(/^\/\//, '')}`)
  return typeof url === 'string' ? null : url
}

/** An id, a host or any URL of the service. `site` is our origin, where the address of its page names it too. */
export function readPastedService(pasted: string, site: string): string | null {
  const text = unwrap(pasted)
  if (text.includes('~') && isServiceId(text)) return foldServiceId(text)
  const url = readPastedUrl(text)
  const page = url && url.host === new URL(site).host && /\/services\/([^/]+)/.exec(url.pathname)?.[1]
  return page ? readPastedService(page.replace(/%7e/gi, '~'), site) : url && serviceIdOf(url)
}

/** The runs of letters and digits before any query or fragment. */
function wordsOf(text: string): string[] {
  return text.replace(/[?#].*/s, '').match(/[\da-z]+/gi) ?? []
}

function readAddress(word: string): string | null {
  if (/^(0x)?[\da-f]{40}$/i.test(word)) return `0x${word.slice(-40).toLowerCase()}`
  return isSolanaAddress(word) ? word : null
}

/** A bare address, a CAIP-10 id, a payment URI or an explorer's page. */
export function readPastedAddress(pasted: string): string | null {
  const text = unwrap(pasted)
  // A token's transfer or page has the token's contract in its path, and the wallet in its query.
  const wallet = /[?&](?:address|a)=([^&#]*)/.exec(text)?.[1]
  return (
    wordsOf(wallet ?? text)
      .map(readAddress)
      .findLast(Boolean) ?? null
  )
}

/** A bare hash or signature, or an explorer's page. */
export function readPastedTransaction(pasted: string): string | null {
  const last = wordsOf(unwrap(pasted)).at(-1) ?? ''
  if (/^(0x)?[\da-f]{64}$/i.test(last)) return `0x${last.slice(-64).toLowerCase()}`
  return /^[1-9A-HJ-NP-Za-km-z]{64,88}$/.test(last) ? last : null
}

/** A field that `read` makes sense of, or else must be what `expected` says. */
export function pasted<Value>(
  read: (text: string) => Value | null,
  expected: string,
): z.ZodType<Value, string> {
  const error = `must be ${expected}`
  return z
    .string({ error })
    .max(MAX_URL_LENGTH, { error: `must be at most ${formatCount(MAX_URL_LENGTH)} characters` })
    .transform((text, context) => {
      const value = read(text)
      if (value === null) context.issues.push({ code: 'custom', message: error, input: text })
      return value as Value
    })
}

export function serviceField(site: string): z.ZodType<string, string> {
  return pasted((text) => readPastedService(text, site), "a service's host or URL, such as api.example.com")
}

export const addressField = pasted(readPastedAddress, 'an EVM or Solana address')
export const transactionField = pasted(readPastedTransaction, "a transaction's hash or signature")
export const targetField = pasted(
  (text) => readTarget(unwrap(text)),
  'a target, such as rating or probe:12:340',
)

/** A row's id from a path, or null if no row could have it. */
export function readId(text: string): number | null {
  return /^[1-9]\d{0,8}$/.test(text) ? Number(text) : null
}
