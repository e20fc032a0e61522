import { describe, expect, it } from 'vitest'
import { serve } from '@/test/loopback'
import { outboundTo } from '@/test/probing'
import { paymentRequired, v2Terms } from '@/test/x402-samples'
import { probeOnce } from './probe-once'

const AGENT = {
  '/.well-known/agent-card.json': { body: { name: 'Ferries', url: 'http://svc.test/agent', skills: [] } },
  '/agent': { body: { jsonrpc: '2.0', id: 1, error: { code: -32001 } } },
}

async function guess(path, answers) {
  const server = await serve((request) => answers[request.path])
  const { config, http } = outboundTo(server.port)
  const result = await probeOnce(config, http, { url: new URL(path, 'http://svc.test'), listings: [] })
  return { ...result, lines: server.requests.map(({ line }) => line).slice(1) }
}

describe('with no protocol given', () => {
  it('a paid route is recognised with one GET', async () => {
    expect(await guess('/paid', { '/paid': paymentRequired() })).toMatchObject({
      protocol: 'x402',
      reason: 'ok',
      lines: ['GET /paid'],
    })
  })

  it.each(['/', '/agent'])('an agent is recognised at %s', async (path) => {
    expect(await guess(path, AGENT)).toMatchObject({ protocol: 'a2a', reason: 'ok' })
  })

  it.each(['/paid', '/mcp'])('broken terms at %s are invalid, not a gate', async (path) => {
    expect(await guess(path, { [path]: { status: 402, body: v2Terms() } })).toMatchObject({
      protocol: 'x402',
      reason: 'v2_without_header',
    })
  })

  it.each([
    [401, 'auth'],
    [500, 'server_error'],
  ])('the host’s agent does not hide a %i from its MCP server', async (status, reason) => {
    expect(await guess('/mcp', { ...AGENT, '/mcp': { status } })).toMatchObject({ protocol: 'mcp', reason })
  })

  it('a rate limit ends the guessing', async () => {
    expect(await guess('/mcp', { '/mcp': { status: 429 } })).toMatchObject({
      reason: 'rate_limited',
      lines: ['POST /mcp'],
    })
  })

  it('an address with nothing behind it is judged as what it looks like', async () => {
    expect(await guess('/mcp', {})).toMatchObject({ protocol: 'mcp', reason: 'not_found' })
  })
})
