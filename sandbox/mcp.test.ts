import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { describe, expect, it, onTestFinished } from 'vitest'
import { visitSandbox } from '@/test/sandbox'
import { SERVICES } from './catalogue'
import { mcpPathOf, originOf } from './catalogue/addresses'
import { MAX_SESSIONS } from './mcp/streamable-http'

const { fetch, goToNight } = visitSandbox()

async function connect(url, mode = 'auto') {
  const old = url.endsWith('/sse')
  const client = new Client({ name: 'test', version: '1' }, old ? {} : { versionNegotiation: { mode } })
  const Transport = old ? SSEClientTransport : StreamableHTTPClientTransport
  onTestFinished(() => client.close())
  await client.connect(new Transport(new URL(url), { fetch }))
  return client
}

async function toolNames(url) {
  const { tools } = await (await connect(url)).listTools()
  return tools.map((tool) => tool.name)
}

function post(url, method, params, headers = {}) {
  return fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  })
}

function initialize(url) {
  const clientInfo = { name: 'test', version: '1' }
  return post(url, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo })
}

describe('the official MCP client', () => {
  it('lists and calls the tools of every solid server', async () => {
    goToNight(59)
    const solid = SERVICES.filter((service) => service.mcp && !service.character)
    expect(new Set(solid.map((service) => service.mcp.style)).size).toBe(7)
    await Promise.all(
      solid.map(async (service) => {
        const client = await connect(originOf(service) + mcpPathOf(service))
        const { tools } = await client.listTools()
        expect(tools.map((tool) => tool.name)).toEqual(service.tools.map(([name]) => name))
        const result = await client.callTool({
          name: tools[0].name,
          arguments: Object.fromEntries([service.input]),
        })
        expect(result.isError, service.host).toBe(false)
      }),
    )
  })

  it.each([
    ['http://mcp.lintlamprey.test/mcp', 'auto', '2026-07-28'],
    ['http://unlisted-mcp.test/mcp', 'auto', '2026-07-28'],
    ['http://unlisted-mcp.test/mcp', 'legacy', '2025-11-25'],
    ['http://cloudmarrow.test/mcp', 'auto', '2025-11-25'],
  ])('reaches %s in %s mode on revision %s', async (url, mode, revision) => {
    expect((await connect(url, mode)).getNegotiatedProtocolVersion()).toBe(revision)
  })

  it('gets a computed answer, a labelled simulation, or a refusal', async () => {
    const text = await connect('http://unlisted-mcp.test/mcp')
    const counted = await text.callTool({ name: 'count_words', arguments: { text: 'one two three' } })
    expect(JSON.parse(counted.content[0].text).result).toBe(3)
    expect((await text.callTool({ name: 'count_words', arguments: {} })).isError).toBe(true)

    const weather = await connect('http://cloudmarrow.test/mcp')
    const forecast = await weather.callTool({ name: 'get_forecast', arguments: { city: 'oslo' } })
    expect(JSON.parse(forecast.content[0].text).note).toContain('simulated')
  })

  it('sees a tool list change over time', async () => {
    expect(await toolNames('http://docdipper.test/mcp')).toEqual(['find_library', 'get_docs', 'get_readme'])
    goToNight(50)
    expect(await toolNames('http://docdipper.test/mcp')).toEqual([
      'find_library',
      'get_docs',
      'get_examples',
      'get_changelog',
    ])
  })
})

describe('on the wire', () => {
  it('refuses the old handshake at a modern-only server', async () => {
    const reply = await initialize('http://mcp.lintlamprey.test/mcp')
    expect([reply.status, (await reply.json()).error.code]).toEqual([400, -32022])
  })

  it.each([
    ['http://cloudmarrow.test/mcp', 'text/event-stream', true],
    ['http://vectorvetch.test/mcp', 'application/json', true],
    ['http://feedferret.test/mcp', 'text/event-stream', false],
    ['http://crossrate.test/mcp', 'application/json', false],
  ])('%s replies in %s (session: %s)', async (url, type, session) => {
    const { headers } = await initialize(url)
    expect([headers.get('content-type'), headers.has('mcp-session-id')]).toEqual([type, session])
  })

  it('forgets a deleted session, and the oldest of too many', async () => {
    const url = 'http://vectorvetch.test/mcp'
    const open = async () => ({ 'mcp-session-id': (await initialize(url)).headers.get('mcp-session-id') })
    const status = async (session) => (await post(url, 'tools/list', {}, session)).status
    const [oldest, deleted] = [await open(), await open()]

    await fetch(url, { method: 'DELETE', headers: deleted })
    expect([await status(oldest), await status(deleted)]).toEqual([200, 404])
    const newer = await Promise.all(Array.from({ length: MAX_SESSIONS }, open))
    expect([await status(oldest), await status(newer[0])]).toEqual([404, 200])
  })

  it.each(['http://mcp.ledgerwren.test/mcp', 'http://shared.hosting.test/@tinkerbay/issue-board/mcp'])(
    'points from the 401 at %s to its resource metadata',
    async (url) => {
      const refusal = await initialize(url)
      expect(refusal.status).toBe(401)
      const [, metadataUrl] = refusal.headers.get('www-authenticate').match(/resource_metadata="(.+)"/)
      const metadata = await (await fetch(metadataUrl)).json()
      expect(metadata).toMatchObject({ resource: url, authorization_servers: [expect.any(String)] })
    },
  )

  it('publishes nothing about an API key gate', async () => {
    const refusal = await initialize('http://casecrane.test/mcp')
    expect([refusal.status, refusal.headers.has('www-authenticate')]).toEqual([401, false])
  })
})
