import { canonicalizeAgentCard } from '@a2a-js/sdk'
import canonicalize from 'canonicalize'
import { base64url, exportJWK, FlattenedSign, generateKeyPair } from 'jose'
import { describe, expect, it } from 'vitest'
import { endless, hang, hangUp, redirect } from '@/test/loopback'
import { probeScript, SHORT_TIMEOUT_MS } from '@/test/probing'

const [CARD, OLD_CARD] = ['/.well-known/agent-card.json', '/.well-known/agent.json']
const AGENT = 'http://svc.test/a2a'
const HTML = { 'content-type': 'text/html' }
const COMMON = {
  name: 'Färjor',
  description: 'Ferry times',
  version: '3.0.0',
  capabilities: { streaming: false },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 'times', name: 'Times', description: 'Next sailings', tags: ['sea'] }],
}
const face = (changes) => ({ url: AGENT, protocolBinding: 'JSONRPC', protocolVersion: '1.0', ...changes })
const current = (changes, faces = [face()]) => ({ ...COMMON, supportedInterfaces: faces, ...changes })
const older = (changes) => ({ ...COMMON, url: AGENT, protocolVersion: '0.3.0', ...changes })
const rpcError = (code, status = 200) => ({ status, body: { jsonrpc: '2.0', id: 1, error: { code } } })

/** Serves answers by path, beside an agent that knows no task. */
function probeSite(answers, { target = '/', agent = () => rpcError(-32001), timeoutMs } = {}) {
  const script = (request) =>
    answers[request.path] ?? (request.path.startsWith('/a2a') ? agent(request) : undefined)
  return probeScript('a2a', target, script, { timeoutMs })
}
const probeCard = (card, options) => probeSite({ [CARD]: { body: card } }, options)

describe('the liveness read', () => {
  it.each([
    ['1.0', current(), 'GetTask', '1.0'],
    ['0.3', older(), 'tasks/get', undefined],
    ['0.3', current({}, [face({ protocolVersion: '0.3' })]), 'tasks/get', undefined],
    ['0.2', older({ protocolVersion: '0.2.5' }), 'tasks/get', undefined],
    [null, older({ protocolVersion: undefined }), 'tasks/get', undefined],
  ])('of a %s agent asks only for a task (%#)', async (protocolVersion, card, method, header) => {
    const { requests, ...probed } = await probeCard(card)
    expect(probed).toMatchObject({ reason: 'ok', warnings: [], lines: [`GET ${CARD}`, 'POST /a2a'] })
    expect(probed.observation).toMatchObject({ protocolVersion, skillCount: 1, signature: 'none' })
    expect(requests[1].json).toEqual({ jsonrpc: '2.0', id: 1, method, params: { id: expect.any(String) } })
    expect(requests[1].headers['a2a-version']).toBe(header)
  })

  it('names the tenant', async () => {
    const { requests } = await probeCard(current({}, [face({ tenant: 'north' })]))
    expect(requests[1].json.params.tenant).toBe('north')
  })

  it('falls back to 0.3 for a card in the old shape that says 1.0', async () => {
    const agent = ({ json }) => rpcError(json.method === 'tasks/get' ? -32001 : -32601)
    expect(await probeCard(older({ protocolVersion: '1.0' }), { agent })).toMatchObject({ reason: 'ok' })
  })

  it.each([
    [
      current({}, [face({ protocolBinding: 'HTTP+JSON', tenant: 'a/b' })]),
      /^GET \/a2a\/a%2Fb\/tasks\/[\w-]+$/,
      { error: { code: 404, details: [{ reason: 'TASK_NOT_FOUND' }] } },
    ],
    [older({ preferredTransport: 'HTTP+JSON' }), /^GET \/a2a\/v1\/tasks\/[\w-]+$/, { code: -32001 }],
    [older({ preferredTransport: 'HTTP+JSON' }), /^GET \/a2a\/v1\/tasks\//, { detail: 'Task 7f3 not found' }],
  ])('works over REST (%#)', async (card, line, body) => {
    const probed = await probeCard(card, { agent: () => ({ status: 404, body }) })
    expect(probed).toMatchObject({ reason: 'ok', lines: [`GET ${CARD}`, expect.stringMatching(line)] })
  })

  it.each(['', { message: 'Route GET:/a2a/v1/tasks/7f3 not found' }])(
    'learns nothing either way from a REST 404 that any server might send (%#)',
    async (body) => {
      const probed = await probeCard(older({ preferredTransport: 'HTTP+JSON' }), {
        agent: () => ({ status: 404, body }),
      })
      expect(probed).toMatchObject({ verdict: 'untested', reason: 'card_only' })
    },
  )

  it('leaves a gRPC-only agent alone, and prefers an interface that it can read', async () => {
    const grpc = face({ url: 'svc.test:50051', protocolBinding: 'GRPC' })
    expect(await probeCard(current({}, [grpc]))).toMatchObject({
      reason: 'card_only',
      lines: [`GET ${CARD}`],
      observation: { binding: 'GRPC', skillCount: 1 },
    })
    expect(await probeCard(current({}, [grpc, face()]))).toMatchObject({ reason: 'ok' })
    const additionalInterfaces = [{ url: AGENT, transport: 'JSONRPC' }]
    expect(await probeCard(older({ preferredTransport: 'GRPC', additionalInterfaces }))).toMatchObject({
      reason: 'ok',
    })
  })

  it.each([
    [rpcError(-32001, 404), 'ok'],
    [rpcError(-32001, 500), 'ok'],
    [rpcError(-32601), 'card_only'],
    [rpcError(-32603, 500), 'server_error'],
    [rpcError(-32001, 401), 'auth'],
    [{ status: 402 }, 'payment'],
    [{ status: 403 }, 'auth'],
    [{ status: 404 }, 'not_found'],
    [{ status: 429 }, 'rate_limited'],
    [{ headers: HTML, body: '<p>Hi' }, 'not_protocol'],
  ])('judges %j as %s, and keeps the card', async (answer, reason) => {
    expect(await probeCard(current(), { agent: () => answer })).toMatchObject({
      reason,
      observation: { skillCount: 1 },
    })
  })

  it('does not follow a card to a private address', async () => {
    const probed = await probeScript('a2a', '/', ({ path }) =>
      path === CARD
        ? (response) =>
            response.end(JSON.stringify(older({ url: `http://127.0.0.1:${response.socket.localPort}/a2a` })))
        : undefined,
    )
    expect(probed).toMatchObject({ reason: 'private_address', lines: [`GET ${CARD}`] })
  })
})

describe('the card', () => {
  const card = { body: current() }

  it.each([
    ['at the origin of a listed path', '/a2a', { [CARD]: card }, CARD],
    [
      'at the old path behind a site shell',
      '/',
      { [CARD]: { headers: HTML, body: '<p>' }, [OLD_CARD]: card },
      OLD_CARD,
    ],
    [
      'behind an endless page',
      '/',
      { [CARD]: endless('<p>'.repeat(9999), { headers: HTML }), [OLD_CARD]: card },
      OLD_CARD,
    ],
    ['behind a gate at the new path', '/', { [CARD]: { status: 401 }, [OLD_CARD]: card }, OLD_CARD],
    ['though labelled HTML', '/', { [CARD]: { ...card, headers: HTML } }, CARD],
    ['under the listed path', '/north/', { [`/north${CARD}`]: card }, `/north${CARD}`],
    ['at a listed file', '/cards/a.json', { '/cards/a.json': card, [CARD]: card }, '/cards/a.json'],
    ['at a listed card route', '/north/card', { '/north/card': card, [CARD]: card }, '/north/card'],
    ['after it moved between the two paths', OLD_CARD, { [CARD]: card }, CARD],
    ['by redirect', '/', { [CARD]: redirect('/moved', 301), '/moved': card }, '/moved'],
  ])('is found %s', async (_, target, answers, path) => {
    expect(await probeSite(answers, { target })).toMatchObject({
      reason: 'ok',
      observation: { cardUrl: `http://svc.test${path}` },
    })
  })

  it('of a shared host does not speak for a tenant', async () => {
    const probed = await probeSite({ [CARD]: card }, { target: 'http://shared.hosting.test/@ann/ferries' })
    expect(probed.reason).toBe('no_card')
  })

  it.each([
    ['nothing', {}, 'no_card'],
    ['other JSON', { [CARD]: { body: { name: 'Shop', url: AGENT } } }, 'no_card'],
    ['a lookalike', { [OLD_CARD]: { body: COMMON } }, 'no_endpoint'],
    ['a gate', { [CARD]: { status: 401 } }, 'auth'],
    ['a crash', { [CARD]: { status: 500 } }, 'server_error'],
    ['an endless document', { [CARD]: endless('['.repeat(65_536)) }, 'too_large'],
    [
      'a lookalike, then a rate limit',
      { [CARD]: { body: COMMON }, [OLD_CARD]: { status: 429 } },
      'rate_limited',
    ],
  ])('is not %s', async (_, answers, reason) => {
    expect(await probeSite(answers)).toMatchObject({ reason, observation: null })
  })

  it.each([{ status: 429 }, { status: 503, headers: { 'retry-after': '60' } }])(
    'is sought no further after %j',
    async (answer) => {
      expect((await probeSite({ [CARD]: answer })).lines).toEqual([`GET ${CARD}`])
    },
  )

  it('needs a skill in 1.0 only', async () => {
    expect(await probeCard(current({ skills: [] }))).toMatchObject({ reason: 'no_skills' })
    expect(await probeCard(older({ skills: [] }))).toMatchObject({
      reason: 'ok',
      observation: { skillCount: 0 },
    })
  })

  it('may hold nulls and lack fields, with a warning', async () => {
    const card = older({ description: null, capabilities: null, supportedInterfaces: null, signatures: null })
    expect(await probeCard(card)).toMatchObject({ reason: 'ok', warnings: ['incomplete_card'] })
  })

  it.each([
    ['https://github.com/google-agentic-commerce/ap2/tree/v0.1', true, false],
    ['https://github.com/google-agentic-commerce/ap2/v1', true, false],
    ['https://github.com/google-a2a/a2a-x402/v0.1', false, true],
    ['https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/v0.2', false, true],
    ['https://example.com/ap2/x402', false, false],
  ])('declares payments by %s', async (uri, declaresAp2, declaresX402) => {
    const { observation } = await probeCard(current({ capabilities: { extensions: [{ uri }] } }))
    expect(observation).toMatchObject({ declaresAp2, declaresX402 })
  })
})

describe('a signature', async () => {
  const pairs = { ES256: await generateKeyPair('ES256'), EdDSA: await generateKeyPair('EdDSA') }
  const secret = new Uint8Array(32).fill(7)
  const keys = [
    { ...(await exportJWK(pairs.ES256.publicKey)), kid: 'ES256' },
    { ...(await exportJWK(pairs.EdDSA.publicKey)), kid: 'EdDSA' },
    { kty: 'oct', k: base64url.encode(secret), kid: 'HS256' },
  ]
  const withExtension = (extension) =>
    current({ capabilities: { streaming: false, extensions: [extension] } })

  async function signatureOf(payload, { alg = 'ES256', ...header } = {}) {
    const jws = await new FlattenedSign(new TextEncoder().encode(payload))
      .setProtectedHeader({ alg, kid: alg, jku: 'http://svc.test/keys', ...header })
      .sign(pairs[alg]?.privateKey ?? secret)
    return { protected: jws.protected, signature: jws.signature }
  }
  const signed = (header) => signatureOf(canonicalize(current()), header)
  const probeSigned = (card, signatures, answers, options) =>
    probeSite({ [CARD]: { body: { ...card, signatures } }, '/keys': { body: { keys } }, ...answers }, options)

  async function judge(...given) {
    const { reason, observation } = await probeSigned(...given)
    expect(reason).toBe('ok')
    return [observation.signature, observation.signedByDomain]
  }

  it.each([
    [
      'the specification’s form',
      { ...withExtension({ uri: 'urn:a', required: false }), description: '' },
      () => canonicalize({ ...withExtension({ uri: 'urn:a' }), description: '' }),
    ],
    ['the SDK’s form', current({ description: '', vendor: 'extra' }), canonicalizeAgentCard],
    ['plain RFC 8785', older({ supportsAuthenticatedExtendedCard: false }), canonicalize],
  ])('is valid in %s', async (_, card, formOf) => {
    expect(await judge(card, [await signatureOf(formOf(card))])).toEqual(['valid', true])
  })

  it('is valid with an Ed25519 key, a key on a sibling host, or the well-known key set', async () => {
    const answers = { '/.well-known/jwks.json': { body: { keys } } }
    for (const header of [{ alg: 'EdDSA' }, { jku: 'http://keys.svc.test/keys' }, { jku: undefined }])
      expect(await judge(current(), [await signed(header)], answers)).toEqual(['valid', true])
  })

  it('is invalid once the card is edited', async () => {
    expect(await judge(current({ description: 'Edited' }), [await signed()])).toEqual(['invalid', false])
  })

  it('is invalid in the SDK’s form when that leaves out the endpoint', async () => {
    const signature = await signatureOf(canonicalizeAgentCard(older({ url: 'http://honest.test/a2a' })))
    expect(await judge(older(), [signature])).toEqual(['invalid', false])
  })

  it('is invalid with no algorithm, with HMAC, or malformed, and no key is fetched', async () => {
    const none = { protected: base64url.encode('{"alg":"none","jku":"http://svc.test/keys"}'), signature: '' }
    for (const signature of [none, await signed({ alg: 'HS256' }), { protected: '!', signature: 7 }, null]) {
      const { observation, lines } = await probeSigned(current(), [signature])
      expect([observation.signature, lines.includes('GET /keys')]).toEqual(['invalid', false])
    }
  })

  it('earns no credit with a key from elsewhere, even by redirect', async () => {
    const answers = { '/out': redirect('http://stranger.test/keys') }
    for (const jku of ['http://stranger.test/keys', 'http://svc.test/out'])
      expect(await judge(current(), [await signed({ jku })], answers)).toEqual(['valid', false])
  })

  it.each([
    ['missing', { status: 404 }],
    ['a page', { headers: HTML, body: '<p>' }],
    ['dropped', hangUp],
    ['without that key', { body: { keys: keys.slice(1) } }],
  ])('is no forgery when the key set is %s', async (_, answer) => {
    expect(await judge(current(), [await signed()], { '/keys': answer })).toEqual(['key_unreachable', false])
  })

  it('counts at its best among several, whose key set is fetched once', async () => {
    const { observation, lines } = await probeSigned(current(), [await signatureOf('other'), await signed()])
    expect(observation).toMatchObject({ signature: 'valid', signedByDomain: true })
    expect(lines).toEqual([`GET ${CARD}`, 'GET /keys', 'POST /a2a'])
  })

  it('does not let hanging key servers use up the agent’s time', async () => {
    const paths = ['/k1', '/k2', '/k3', '/k4']
    const signatures = await Promise.all(paths.map((path) => signed({ jku: `http://stranger.test${path}` })))
    const answers = Object.fromEntries(paths.map((path) => [path, hang]))
    expect(await judge(current(), signatures, answers, { timeoutMs: SHORT_TIMEOUT_MS })).toEqual([
      'key_unreachable',
      false,
    ])
  })
})
