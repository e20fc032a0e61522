import { createPrivateKey, createPublicKey } from 'node:crypto'
import bs58 from 'bs58'
import { describe, expect, it } from 'vitest'
import { documentFor, KEY_DOCUMENTS } from './key-documents'

const HOST = 'agent.example'
const pkcs8 = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), Buffer.alloc(32, 7)])
const privateKey = createPrivateKey({ key: pkcs8, format: 'der', type: 'pkcs8' })
const jwk = createPublicKey(privateKey).export({ format: 'jwk' })
const bytes = Buffer.from(jwk.x, 'base64url')
const KEY = bytes.toString('base64')
const WALLET = `0x${'aB'.repeat(20)}`

function keysIn(name, content) {
  const document = KEY_DOCUMENTS.find(({ path }) => path.endsWith(name))
  return document.keysIn(typeof content === 'string' ? content : JSON.stringify(content), HOST)
}

const did = (method, list = 'verificationMethod') =>
  keysIn('did.json', { id: `did:web:${HOST}`, [list]: [method] })
const multibase = (...prefix) => `z${bs58.encode(Buffer.from([...prefix, ...bytes]))}`

describe('a JWK set', () => {
  it('gives its Ed25519 keys, whatever stands beside them', () => {
    expect(keysIn('jwks.json', { keys: [null, { kty: 'RSA' }, { ...jwk, x: '!' }, jwk] })).toEqual([KEY])
  })

  it.each([
    ['for another curve', { ...jwk, crv: 'X25519' }],
    ['for encryption', { ...jwk, use: 'enc' }],
    ['whose private half is published', privateKey.export({ format: 'jwk' })],
  ])('gives no key %s', (_, key) => {
    expect(keysIn('jwks.json', { keys: [key] })).toEqual([])
  })
})

describe('a DID document', () => {
  it('gives a key in each of its three forms', () => {
    expect(did({ publicKeyJwk: jwk })).toEqual([KEY])
    expect(did({ publicKeyMultibase: multibase(0xed, 0x01) }, 'authentication')).toEqual([KEY])
    expect(did({ blockchainAccountId: `eip155:1:${WALLET}` })).toEqual([WALLET.toLowerCase()])
  })

  it('gives no key that is only for agreeing secrets, or too long to be one', () => {
    expect(did({ publicKeyMultibase: multibase(0xec, 0x01) })).toEqual([])
    expect(did({ publicKeyJwk: jwk }, 'keyAgreement')).toEqual([])
    expect(did({ publicKeyMultibase: 'z'.repeat(60_000) })).toEqual([])
  })

  it("must be this host's", () => {
    const document = { id: 'did:web:other.example', verificationMethod: [{ publicKeyJwk: jwk }] }
    expect(keysIn('did.json', document)).toBeNull()
  })
})

it("reads every Ed25519 record of the MCP Registry's proof", () => {
  const other = Buffer.alloc(32, 1).toString('base64')
  const records = [
    `v=MCPv1; k=ecdsap384; p=${other}`,
    `v=MCPv1; k=ed25519; p=${KEY}`,
    `v=MCPv1;k=ed25519;p=${other}`,
  ]
  expect(keysIn('mcp-registry-auth', `${records.join('\r\n')}\n`)).toEqual([KEY, other])
})

it.each(['<html></html>', 'null', '[]', ''])('takes %j for none of the documents', (text) => {
  expect(KEY_DOCUMENTS.map((document) => document.keysIn(text, HOST))).toEqual([null, null, null])
})

it.each([KEY, WALLET.toLowerCase()])('suggests a document that it would accept for %s', (key) => {
  const { path, json } = documentFor(HOST, key)
  expect(keysIn(path, json)).toEqual([key])
})
