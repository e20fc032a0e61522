import { ed25519 } from '@noble/curves/ed25519'
import { utf8ToBytes } from '@noble/hashes/utils'
import { base64 } from '@scure/base'
import bs58 from 'bs58'
import { EVM_ADDRESS } from '../../core/networks'
import { sha256Hex } from './canonical'

/** Whoever can sign for a key. */
export interface Signer {
  /** An Ed25519 public key in base64 or base58, or an EVM address. */
  key: string
  /** Ed25519 over the text's UTF-8, in base64; or EIP-191, in hex. */
  sign(text: string): Promise<string>
}

function decoded(codec: { decode(text: string): Uint8Array }, text: string, size: number): Uint8Array | null {
  try {
    const bytes = text.length <= 2 * size ? codec.decode(text) : null
    return bytes?.length === size ? bytes : null
  } catch {
    return null
  }
}

/** The one spelling of a key: an EVM address in lower case, or Ed25519 in base64. Null if it is neither. */
export function normalKey(text: string): string | null {
  if (EVM_ADDRESS.test(text)) return text.toLowerCase()
  const bytes = decoded(base64, text, 32) ?? decoded(bs58, text, 32)
  return bytes && base64.encode(bytes)
}

export function isWallet(key: string): key is `0x${string}` {
  return EVM_ADDRESS.test(key)
}

export function kidOf(key: string): string {
  return sha256Hex(key).slice(0, 12)
}

export function ed25519Signer(seed: Uint8Array): Signer {
  return {
    key: base64.encode(ed25519.getPublicKey(seed)),
    sign: async (text) => base64.encode(ed25519.sign(utf8ToBytes(text), seed)),
  }
}

export function verifiesEd25519(key: string, text: string, signature: string): boolean {
  const [keyBytes, signatureBytes] = [decoded(base64, key, 32), decoded(base64, signature, 64)]
  // The library's default follows ZIP 215, under which anything verifies with a key of small order.
  return Boolean(
    keyBytes &&
      signatureBytes &&
      ed25519.verify(signatureBytes, utf8ToBytes(text), keyBytes, { zip215: false }),
  )
}

// The ids of the keys in the standard's test vectors, whose private halves are public.
const PUBLISHED_KIDS = [
  'e23eccc4f5cc',
  'c044d786bb85',
  'b441aeececec',
  '57812592f6ad',
  'd4969ede1d43',
  '07b566dacad1',
]

export function isPublishedTestKey(key: string): boolean {
  return PUBLISHED_KIDS.includes(kidOf(key))
}
