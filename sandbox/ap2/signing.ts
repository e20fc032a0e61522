import { createHash } from 'node:crypto'
import { p256 } from '@noble/curves/p256'
import type { PublicKey } from '@/lib/protocols/ap2/keys'
import { remembered } from '../remembered'
import { seededBytes } from '../seeded'

export function encode(value: unknown): string {
  return Buffer.from(JSON.stringify(value)).toString('base64url')
}

export function hashOf(text: string, algorithm = 'sha256'): string {
  return createHash(algorithm).update(text).digest('base64url')
}

export const publicKeyOf = remembered((holder): PublicKey => {
  const point = Buffer.from(p256.getPublicKey(seededBytes('ap2', holder), false))
  return {
    kty: 'EC',
    crv: 'P-256',
    x: point.toString('base64url', 1, 33),
    y: point.toString('base64url', 33),
  }
})

/** With RFC 6979's nonces, so that a night played twice gives the same documents. */
export function signJwt(holder: string, payload: object, header: object = {}): string {
  const input = `${encode({ alg: 'ES256', ...header })}.${encode(payload)}`
  const signature = p256.sign(Buffer.from(input), seededBytes('ap2', holder), { prehash: true })
  return `${input}.${Buffer.from(signature.toBytes('compact')).toString('base64url')}`
}

/** Of a list's item, or of a member's name and value. */
export function disclosureOf(...content: unknown[]): string {
  return encode([seededBytes('ap2-salt', JSON.stringify(content)).toString('base64url', 0, 16), ...content])
}

/** An SD-JWT that carries one mandate as a disclosure, as AP2's SDK writes it. */
export function signMandate(
  holder: string,
  mandate: object,
  claims: object = {},
  header: object = {},
): string {
  const disclosure = disclosureOf(mandate)
  const payload = { delegate_payload: [{ '...': hashOf(disclosure) }], _sd_alg: 'sha-256', ...claims }
  return `${signJwt(holder, payload, header)}~${disclosure}~`
}

/** Adds a mandate to a chain, signed by the holder of the key that the chain's last token names. */
export function delegate(
  chain: string,
  holder: string,
  mandate: object,
  claims: object,
  header: object = {},
): string {
  const typ = 'cnf' in mandate ? 'kb+sd-jwt+kb' : 'kb+sd-jwt'
  return `${chain}~${signMandate(holder, mandate, { sd_hash: referenceOf(chain), ...claims }, { typ, ...header })}`
}

/** The hash of a chain's last token. */
export function referenceOf(chain: string): string {
  return hashOf(chain.split('~~').at(-1) ?? '')
}
