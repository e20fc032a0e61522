import { SendMessageRequest, verifyAgentCardSignature } from '@a2a-js/sdk'
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client'
import { describe, expect, it, vi } from 'vitest'
import { visitSandbox } from '@/test/sandbox'
import { SERVICES } from './catalogue'
import { originOf } from './catalogue/addresses'

const { fetch, goToNight } = visitSandbox()
const options = { fetchImpl: fetch, legacyCompat: { enabled: true } }
const clients = new ClientFactory({
  transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
  cardResolver: new DefaultAgentCardResolver(options),
})

const cardOf = async (host) => (await fetch(`http://${host}/.well-known/agent-card.json`)).json()

function readUnknownTask(host, method, headers = {}) {
  return fetch(`http://${host}/a2a`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { id: 'unknown' } }),
  })
}

describe('the official A2A client', () => {
  it('uses a skill of every solid 1.0 and 0.3 agent', async () => {
    goToNight(59)
    const agents = SERVICES.filter(({ a2a, character }) => a2a && a2a.version !== '0.2' && !character)
    expect(new Set(agents.map(({ a2a }) => `${a2a.version} ${a2a.rest}`)).size).toBe(4)
    await Promise.all(
      agents.map(async (service) => {
        const client = await clients.createFromUrl(originOf(service))
        const [tool] = service.tools[0]
        const message = { messageId: 'm1', role: 'ROLE_USER', parts: [{ text: `${tool} hello` }] }
        const reply = await client.sendMessage(SendMessageRequest.fromJSON({ message }))
        expect(JSON.parse(reply.parts[0].content.value)).toMatchObject({ tool, input: 'hello' })
      }),
    )
  })
})

describe('an unknown task', () => {
  it.each([
    ['unlisted-agent.test', 'GetTask', { 'A2A-Version': '1.0' }],
    ['filingfern.test', 'tasks/get', {}],
    ['macromoth.test', 'tasks/get', {}],
  ])('is error -32001 over JSON-RPC at %s', async (host, method, headers) => {
    expect((await (await readUnknownTask(host, method, headers)).json()).error.code).toBe(-32001)
  })

  it.each([
    ['http://mcp.climateshelf.test/a2a/tasks/unknown', { 'A2A-Version': '1.0' }],
    ['http://paperheron.test/a2a/v1/tasks/unknown', {}],
  ])('is a 404 over REST at %s', async (url, headers) => {
    const reply = await fetch(url, { headers })
    expect(reply.status).toBe(404)
    expect(await reply.text()).toContain('Task not found')
  })
})

describe('cards', () => {
  const verify = verifyAgentCardSignature(async (kid, jku) => {
    const { keys } = await (await fetch(jku)).json()
    return keys.find((key) => key.kid === kid)
  })

  it.each([
    ['api.tidewatch.test', 'api.tidewatch.test'],
    ['testtapir.test', 'keylocker.test'],
  ])('of %s verify with a key on %s', async (host, keyHost) => {
    const card = await cardOf(host)
    await expect(verify(card)).resolves.toBeUndefined()
    const { jku } = JSON.parse(Buffer.from(card.signatures[0].protected, 'base64url').toString())
    expect(new URL(jku).host).toBe(keyHost)
  })

  it('do not verify once edited', async () => {
    vi.spyOn(console, 'debug').mockImplementationOnce(() => {})
    await expect(verify(await cardOf('patentpuffin.test'))).rejects.toThrow('No valid signatures')
  })

  it('of 0.2 agents are only at the old path', async () => {
    expect((await fetch('http://macromoth.test/.well-known/agent-card.json')).status).toBe(404)
    const card = await (await fetch('http://macromoth.test/.well-known/agent.json')).json()
    expect(card).toMatchObject({ protocolVersion: '0.2.5', url: 'http://macromoth.test/a2a' })
  })

  it('can outlive their agent', async () => {
    goToNight(34)
    expect((await cardOf('fundfathom.test')).name).toBe('Fundfathom')
    expect((await readUnknownTask('fundfathom.test', 'GetTask')).status).toBe(502)
  })
})
