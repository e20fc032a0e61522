import { createPrivateKey, createPublicKey, type JsonWebKey, type KeyObject } from 'node:crypto'
import bs58 from 'bs58'
import type { Address, Hex } from 'viem'
import { type PrivateKeyAccount, privateKeyToAccount } from 'viem/accounts'
import { remembered } from './remembered'
import { seededBytes } from './seeded'

// Anyone can derive these keys from a hostname, so they must never hold real funds.

const PKCS8_ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex')

export function evmPrivateKey(holder: string): Hex {
  return `0x${seededBytes('evm-wallet', holder).toString('hex')}`
}

export const evmAccount = remembered(
  (holder): PrivateKeyAccount => privateKeyToAccount(evmPrivateKey(holder)),
)

export function evmAddress(holder: string): Address {
  return evmAccount(holder).address
}

export function solanaKey(holder: string): KeyObject {
  return ed25519Key('solana-wallet', holder)
}

export const solanaAddress = remembered((holder): string => {
  const { x = '' } = publicJwk(solanaKey(holder))
  return bs58.encode(Buffer.from(x, 'base64url'))
})

export function ed25519Key(purpose: string, holder: string): KeyObject {
  const key = Buffer.concat([PKCS8_ED25519_PREFIX, seededBytes(purpose, holder)])
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' })
}

export function publicJwk(privateKey: KeyObject): JsonWebKey {
  return createPublicKey(privateKey).export({ format: 'jwk' })
}
