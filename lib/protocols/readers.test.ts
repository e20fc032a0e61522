import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { isObject } from '@/lib/core/json'
import { hostileJson, SEEDED, spoilt, unstorableIn } from '@/test/arbitraries'
import { bazaarItem, encodeTerms, v1Option, v2Terms } from '@/test/x402-samples'
import { readCard } from './a2a/card'
import { readSignatures } from './a2a/signature'
import { signedForms } from './a2a/signed-forms'
import { taskRead } from './a2a/task-read'
import { findAnswer } from './json-rpc'
import { readResourceMetadata, readServerMetadata } from './mcp/authorization'
import { readDiscovery, readInitialization, readToolPage } from './mcp/messages'
import { readRegistryEntry } from './mcp/registry-entry'
import { readBazaarItem } from './x402/bazaar-item'
import { readBodyChallenge, readHeaderChallenge } from './x402/challenge'
import { fillRoute } from './x402/listed-input'
import { readManifest } from './x402/manifest'

const SITE = 'https://svc.example.com/'
const named = { name: 'ferries', description: 'Ferry times' }
const input = { method: 'POST', pathParams: { port: 'north' }, queryParams: { day: '1' }, body: { a: ['b'] } }

const ofObject = (read) => (document) => read(isObject(document) ? document : {})
const ofAnswer = (read) => (document) => read(findAnswer(document, 1))
const answer = (result) => ({ jsonrpc: '2.0', id: 1, result })

function readRoute(item) {
  const listing = readBazaarItem(item, 'live')
  return [listing, listing.endpoints.map(({ url, terms }) => terms && fillRoute(url, terms.pathParams))]
}

function readAgent(document) {
  signedForms(document, { usesCurrentShape: true })
  readSignatures(document)
  const card = readCard(document)
  return [card, card.endpoint?.url && taskRead(card.endpoint, card.endpoint.url, 'task')]
}

/** Each reader, with a sound document for it. */
const READERS = {
  'a version 2 Bazaar item': [ofObject(readRoute), { ...bazaarItem(input), resource: `${SITE}:port/` }],
  'a version 1 Bazaar item': [
    ofObject(readRoute),
    {
      resource: SITE,
      metadata: { serviceName: 'Ferries' },
      accepts: [v1Option({ outputSchema: { input: { ...input, bodyType: 'text', body: 'north' } } })],
    },
  ],
  'a Bazaar tool': [
    ofObject(readRoute),
    { ...bazaarItem({ toolName: 'times' }), type: 'mcp', resource: SITE },
  ],
  'a registry entry': [
    ofObject((row) => readRegistryEntry(row, 'live')),
    {
      server: { ...named, title: 'F', remotes: [{ url: `${SITE}{a}`, variables: { a: { default: 'b' } } }] },
    },
  ],
  'a card': [
    ofObject(readAgent),
    {
      ...named,
      url: SITE,
      supportedInterfaces: [{ url: SITE, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0', tenant: 't' }],
      capabilities: { extensions: [{ uri: 'urn:a' }] },
      skills: [{ id: 'times', ...named }],
      signatures: [{ protected: btoa('{"alg":"ES256"}'), signature: 'a', header: { kid: 'k' } }],
    },
  ],
  'a challenge header': [(terms) => readHeaderChallenge(encodeTerms(terms)), v2Terms()],
  'a challenge body': [
    (terms) => readBodyChallenge(JSON.stringify(terms)),
    { x402Version: 1, accepts: [v1Option()] },
  ],
  'a manifest': [
    (document) => readManifest(document, new URL(SITE)),
    { resources: [`${SITE}a`, 'POST /b', { url: '/c', method: 'GET', description: 'Fares' }] },
  ],
  'a discovery': [
    ofAnswer((given) => readDiscovery(given).identity),
    answer({ supportedVersions: ['2026-07-28'], capabilities: {}, serverInfo: named }),
  ],
  'a handshake': [
    ofAnswer(readInitialization),
    answer({ protocolVersion: '2025-06-18', capabilities: {}, serverInfo: named }),
  ],
  'a tool page': [
    ofAnswer((given) => [...(readToolPage(given)?.tools.values() ?? [])]),
    answer({ tools: [{ ...named, inputSchema: {} }] }),
  ],
  'sign-in metadata': [
    (document) => [readResourceMetadata(document, new URL(SITE)), readServerMetadata(document)],
    { resource: SITE, authorization_servers: [SITE], issuer: SITE, token_endpoint: SITE },
  ],
}

describe.each(Object.entries(READERS))('the reader of %s', (_, [read, sample]) => {
  it('never throws, and gives only what PostgreSQL can store', () => {
    const documents = fc.oneof({ weight: 9, arbitrary: spoilt(sample) }, hostileJson)
    fc.assert(
      fc.property(documents, (document) => {
        expect(unstorableIn(read(JSON.parse(JSON.stringify(document ?? null))))).toEqual([])
      }),
      SEEDED,
    )
  })
})

describe('nesting deeper than the stack', () => {
  const deep = JSON.parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`)

  it('in an example body is too large to send', () => {
    expect(readBazaarItem(bazaarItem({ body: deep }), 'sandbox')).toMatchObject({
      warnings: expect.arrayContaining(['example_too_large']),
      endpoints: [{ terms: { exampleBody: null } }],
    })
  })

  it('in a card has no signed form', () => {
    expect(signedForms({ ...named, deep }, { usesCurrentShape: false })).toEqual([])
  })
})
