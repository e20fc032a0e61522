import { isObject } from '../lib/core/json'
import {
  isSigningKey,
  KEY_USE,
  ORGANIZATION_REPORT,
  REPORT,
  VerificationError,
  verifyReport,
} from '../lib/protocols/reputation/envelope'
import { isPublishedTestKey, kidOf } from '../lib/protocols/reputation/keys'
import type { KeySet, SignedOrganizationReport, SignedReport } from '../lib/protocols/reputation/reports'
import { parseStrictly } from '../lib/protocols/reputation/strict-json'

export interface Trust {
  /** The bureau's origin, as you know it. Never take it from the report. */
  bureau: string
  /** Its Ed25519 keys, in base64. */
  pinnedKeys: readonly string[]
  /** The present, when absent. */
  now?: Date
}

export interface AboutAgent {
  subject: string
  /** When absent, the report must be of no one capability. */
  capability?: string | null
}

export interface AboutOrganization {
  anchor: string
}

export function originOf(bureau: string): string {
  const url = URL.canParse(bureau) ? new URL(bureau) : null
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin
  throw new TypeError('The bureau must be an origin, such as https://bureau.example')
}

function pinOf(key: string): KeySet['key_set'][number] {
  if (isPublishedTestKey(key)) throw new VerificationError('a published test key cannot be pinned')
  return { kid: kidOf(key), key, status: 'current', use: KEY_USE }
}

/** Checks a signed report with no network. It takes the text, since parsing would hide a repeated member. */
export function verify(text: string, expected: Trust & AboutAgent): SignedReport
export function verify(text: string, expected: Trust & AboutOrganization): SignedOrganizationReport
export function verify(text: string, expected: Trust & (AboutAgent | AboutOrganization)): unknown {
  const { bureau, pinnedKeys, now = new Date() } = expected
  const pin = { bureau: originOf(bureau), keys: pinnedKeys.map(pinOf), now }
  const envelope = parseStrictly(text)
  if ('anchor' in expected) {
    verifyReport(envelope, ORGANIZATION_REPORT, { ...pin, asked: { anchor: expected.anchor } })
  } else {
    const { subject, capability = null } = expected
    verifyReport(envelope, REPORT, { ...pin, asked: { subject, capability } })
  }
  return envelope
}

/** The standard's rule: pin at first sight, and add keys only from a set that still has a pinned one. */
export function extendedPin(pinned: readonly string[], bureau: string, keySetText: string): string[] {
  const set = parseStrictly(keySetText)
  if (!isObject(set) || set.bureau !== bureau || !Array.isArray(set.key_set))
    throw new VerificationError("the key set is not this bureau's")
  const published = set.key_set
    .filter(isObject)
    .filter(isSigningKey)
    .flatMap(({ key, kid }) => (typeof key === 'string' && kid === kidOf(key) ? [key] : []))
    .filter((key) => !isPublishedTestKey(key))
  if (published.length === 0) throw new VerificationError('the key set has no key that can be pinned')
  if (pinned.length > 0 && !published.some((key) => pinned.includes(key)))
    throw new VerificationError('the key set shares no key with the pinned one: confirm it another way')
  return [...new Set([...pinned, ...published])]
}
