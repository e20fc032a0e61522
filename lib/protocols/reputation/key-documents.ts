// The files in which a host may already publish its keys. Each reader gives keys as `normalKey` spells them.
import { base64, base64urlnopad } from '@scure/base'
import bs58 from 'bs58'
import { arrayOf, dig, parseJson } from '../../core/json'
import { isWallet, normalKey } from './keys'

export interface KeyDocument {
  path: string
  /** Null when the text is no such document. */
  keysIn(text: string, host: string): string[] | null
}

// Decoding base58 takes time that grows with the square of its length.
const LONGEST_KEY_TEXT = 64
const ED25519_MULTICODEC = [0xed, 0x01]
const DID_METHOD_LISTS = ['verificationMethod', 'authentication', 'assertionMethod']
const EVM_ACCOUNT = /^eip155:\d{1,32}:(0x[\da-f]{40})$/i
const MCP_RECORD = /v=MCPv1;\s*k=ed25519;\s*p=([A-Za-z\d+/=]+)/g

function bytesOf(codec: { decode(text: string): Uint8Array }, text: unknown): Uint8Array {
  try {
    return typeof text === 'string' && text.length <= LONGEST_KEY_TEXT ? codec.decode(text) : new Uint8Array()
  } catch {
    return new Uint8Array()
  }
}

function ed25519Key(bytes: Uint8Array): string[] {
  return bytes.length === 32 ? [base64.encode(bytes)] : []
}

/** RFC 8037. One that is published with its private half, `d`, is anybody's key. */
function jwkKey(jwk: unknown): string[] {
  const [kty, crv, use, d, x] = ['kty', 'crv', 'use', 'd', 'x'].map((name) => dig(jwk, name))
  const canSign = kty === 'OKP' && crv === 'Ed25519' && (use ?? 'sig') === 'sig' && d === undefined
  return canSign && typeof x === 'string' ? ed25519Key(bytesOf(base64urlnopad, x.replace(/=$/, ''))) : []
}

function multibaseKey(text: unknown): string[] {
  const bytes = bytesOf(bs58, typeof text === 'string' && text.startsWith('z') ? text.slice(1) : null)
  const isEd25519 = ED25519_MULTICODEC.every((byte, index) => bytes[index] === byte)
  return isEd25519 ? ed25519Key(bytes.subarray(ED25519_MULTICODEC.length)) : []
}

/** CAIP-10. A wallet's key is the same on every EVM chain. */
function accountKey(text: unknown): string[] {
  const key = typeof text === 'string' && normalKey(EVM_ACCOUNT.exec(text)?.[1] ?? '')
  return key ? [key] : []
}

function keysInKeySet(text: string): string[] | null {
  const keys = dig(parseJson(text), 'keys')
  return Array.isArray(keys) ? keys.flatMap(jwkKey) : null
}

function keysInDid(text: string, host: string): string[] | null {
  const document = parseJson(text)
  if (dig(document, 'id') !== `did:web:${host}`) return null
  return DID_METHOD_LISTS.flatMap((name) => arrayOf(dig(document, name))).flatMap((method) => [
    ...jwkKey(dig(method, 'publicKeyJwk')),
    ...multibaseKey(dig(method, 'publicKeyMultibase')),
    ...accountKey(dig(method, 'blockchainAccountId')),
  ])
}

/** The MCP Registry's proof of a domain, which holds several records while a key is being replaced. */
function keysInMcpProof(text: string): string[] | null {
  if (!text.includes('v=MCPv1;')) return null
  return [...text.matchAll(MCP_RECORD)].flatMap(([, key]) => ed25519Key(bytesOf(base64, key)))
}

export const KEY_DOCUMENTS: readonly KeyDocument[] = [
  { path: '/.well-known/jwks.json', keysIn: keysInKeySet },
  { path: '/.well-known/did.json', keysIn: keysInDid },
  { path: '/.well-known/mcp-registry-auth', keysIn: keysInMcpProof },
]

/** The smallest document by which a host vouches for a key, given as `normalKey` spells it. */
export function documentFor(host: string, key: string): { path: string; json: object } {
  if (!isWallet(key)) {
    const jwk = { kty: 'OKP', crv: 'Ed25519', x: base64urlnopad.encode(base64.decode(key)) }
    return { path: '/.well-known/jwks.json', json: { keys: [jwk] } }
  }
  const id = `did:web:${host}`
  const method = {
    id: `${id}#wallet`,
    type: 'EcdsaSecp256k1RecoveryMethod2020',
    controller: id,
    blockchainAccountId: `eip155:8453:${key}`,
  }
  return { path: '/.well-known/did.json', json: { id, verificationMethod: [method] } }
}
