// Which of a bureau's keys a client trusts.
import { isObject } from '../lib/core/json'
import { isSigningKey, KEY_USE, VerificationError } from '../lib/protocols/reputation/envelope'
import { isPublishedTestKey, kidOf } from '../lib/protocols/reputation/keys'
import type { KeySet } from '../lib/protocols/reputation/reports'
import { parseStrictly } from '../lib/protocols/reputation/strict-json'

export function pinOf(key: string): KeySet['key_set'][number] {
  if (isPublishedTestKey(key)) throw new VerificationError('a published test key cannot be pinned')
  return { kid: kidOf(key), key, status: 'current', use: KEY_USE }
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
