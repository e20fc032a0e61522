import { base64url, flattenedVerify, importJWK, type JWK } from 'jose'
import { arrayOf, dig, isObject, type JsonObject, parseJson } from '@/lib/core/json'

const MOST_SIGNATURES = 4
const MOST_KEYS = 8
// No `none` and no HMAC: neither shows who signed.
const ALGORITHMS = /^(?:(?:ES|RS|PS)(?:256|384|512)|EdDSA|Ed25519)$/

export interface CardSignature {
  protected: string
  signature: string
  alg: string
  kid: unknown
  jku: unknown
}

/** A card's detached JWS signatures. One that is malformed or has a refused algorithm reads as null. */
export function readSignatures(card: JsonObject): (CardSignature | null)[] {
  return arrayOf(card.signatures)
    .slice(0, MOST_SIGNATURES)
    .map((entry) => {
      if (!isObject(entry) || typeof entry.protected !== 'string' || typeof entry.signature !== 'string')
        return null
      const header = parseJson(Buffer.from(entry.protected, 'base64url').toString())
      const field = (name: string): unknown => dig(header, name) ?? dig(entry, 'header', name)
      const alg = dig(header, 'alg')
      if (typeof alg !== 'string' || !ALGORITHMS.test(alg)) return null
      return {
        protected: entry.protected,
        signature: entry.signature,
        alg,
        kid: field('kid'),
        jku: field('jku'),
      }
    })
}

export function keysFor({ kid }: CardSignature, keySet: unknown): JsonObject[] {
  const keys = arrayOf(dig(keySet, 'keys')).filter(isObject)
  return keys
    .filter((key) => kid === undefined || key.kid === undefined || key.kid === kid)
    .slice(0, MOST_KEYS)
}

export async function isSignedBy(
  signed: CardSignature,
  keys: JsonObject[],
  forms: string[],
): Promise<boolean> {
  const attempts = keys.flatMap((key) =>
    forms.map(async (form) => {
      const jws = {
        protected: signed.protected,
        signature: signed.signature,
        payload: base64url.encode(form),
      }
      await flattenedVerify(jws, await importJWK(key as JWK, signed.alg), { algorithms: [signed.alg] })
    }),
  )
  return (await Promise.allSettled(attempts)).some(({ status }) => status === 'fulfilled')
}
