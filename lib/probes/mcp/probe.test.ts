import { describe, expect, it } from 'vitest'
import { unstorableIn } from '@/test/arbitraries'
import { endless, hang, hangUp, redirect } from '@/test/loopback'
import { probeScript, SHORT_TIMEOUT_MS } from '@/test/probing'
import { MAX_TOOL_PAGES } from './probe'

const SSE = { 'content-type': 'text/event-stream' }
const resultFor = ({ json }, result) => ({ jsonrpc: '2.0', id: json.id, result })
const errorFor = (id, code, data) => ({ jsonrpc: '2.0', id, error: { code, message: 'no', data } })
const event = (message) => `data: ${JSON.stringify(message)}\n\n`
const tools = (...names) => names.map((name) => ({ name, inputSchema: { type: 'object' } }))
const greeting = (protocolVersion = '2025-11-25', capabilities = { tools: {} }) => ({
  protocolVersion,
  capabilities,
  serverInfo: { name: 'ferries' },
})

const stepOf = ({ json, method }) => json?.method ?? method
const stepsOf = ({ requests }) => requests.map(stepOf)
const probeMcp = (script, options) => probeScript('mcp', '/mcp', script, options)

/** A server with a handshake and a session. `changes` replaces its answer to a JSON-RPC or HTTP method. */
function server(changes = {}) {
  const steps = {
    'server/discover': ({ json }) => ({ body: errorFor(json.id, -32601) }),
    initialize: (request) => ({ headers: { 'mcp-session-id': 's-1' }, body: resultFor(request, greeting()) }),
    'notifications/initialized': () => ({ status: 202 }),
    'tools/list': (request) => ({ body: resultFor(request, { tools: tools('times', 'fares') }) }),
    GET: () => ({ status: 405 }),
    DELETE: () => ({ status: 200 }),
    ...changes,
  }
  return (request) => (request.path === '/mcp' ? steps[stepOf(request)]?.(request) : undefined)
}

const everywhere = (answer) => (request) => (request.path === '/robots.txt' ? undefined : answer)

describe('a 2026 server', () => {
  const discovered = (request) => ({
    body: resultFor(request, { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } }),
  })
  const onlyModern = (discover) =>
    server({
      'server/discover': discover,
      initialize: ({ json }) => ({
        status: 400,
        body: errorFor(json.id, -32022, { supported: ['2026-07-28'] }),
      }),
    })

  it('is asked twice, each time with the revision in the headers and the body', async () => {
    const probed = await probeMcp(onlyModern(discovered))
    expect(probed.observation).toMatchObject({
      protocolVersion: '2026-07-28',
      serverName: null,
      toolCount: 2,
    })
    expect(stepsOf(probed)).toEqual(['server/discover', 'tools/list'])
    for (const { headers, json } of probed.requests) {
      expect(headers).toMatchObject({
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': json.method,
      })
      expect(json.params._meta).toMatchObject({
        'io.modelcontextprotocol/protocolVersion': '2026-07-28',
        'io.modelcontextprotocol/clientCapabilities': {},
      })
    }
  })

  it.each([-32020, -32021, -32022])('that turns us away with %i is untested', async (code) => {
    const refuse = ({ json }) => ({
      status: 400,
      body: errorFor(json.id, code, { supported: ['2031-01-01'] }),
    })
    expect(await probeMcp(onlyModern(refuse))).toMatchObject({ reason: 'unsupported_client' })
  })

  it.each([
    [{ status: 500 }, 'server_error', 500],
    [{ status: 401 }, 'auth', 401],
    [hangUp, 'connection', null],
  ])('is judged by discovery (%#), not by its refusal of the handshake', async (answer, reason, status) => {
    const probed = await probeMcp(onlyModern(() => answer))
    expect(probed).toMatchObject({ reason, status, curl: expect.stringContaining('server/discover') })
  })
})

describe('the handshake', () => {
  it('takes five requests, all to the listed path, and frees the session', async () => {
    const probed = await probeMcp(server())
    expect(probed).toMatchObject({ reason: 'ok', status: 200, curl: expect.stringContaining('"initialize"') })
    expect(new Set(probed.requests.map(({ path }) => path))).toEqual(new Set(['/mcp']))
    expect(
      probed.requests.map((one) => [
        stepOf(one),
        one.headers['mcp-protocol-version'],
        one.headers['mcp-session-id'],
      ]),
    ).toEqual([
      ['server/discover', '2026-07-28', undefined],
      ['initialize', undefined, undefined],
      ['notifications/initialized', '2025-11-25', 's-1'],
      ['tools/list', '2025-11-25', 's-1'],
      ['DELETE', '2025-11-25', 's-1'],
    ])
  })

  it.each(['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'])(
    'accepts %s, and invents no session',
    async (version) => {
      const probed = await probeMcp(
        server({ initialize: (one) => ({ body: resultFor(one, greeting(version)) }) }),
      )
      expect(probed.observation).toMatchObject({
        protocolVersion: version,
        serverName: 'ferries',
        toolCount: 2,
      })
      expect(probed.requests.at(-1).json.method).toBe('tools/list')
      expect(probed.requests.at(-1).headers['mcp-protocol-version']).toBe(version)
      expect(probed.requests.at(-1).headers).not.toHaveProperty('mcp-session-id')
    },
  )

  it.each([
    ['an error with no id', { status: 400, body: errorFor(null, -32000) }],
    ['a plain 400', { status: 400, body: 'Bad Request' }],
    ['a plain 404', { status: 404 }],
    ['an empty 202', { status: 202 }],
    ['an empty stream', { headers: SSE }],
    ['a crash', { status: 500 }],
    ['a 403', { status: 403 }],
    ['hanging up', hangUp],
    ['hanging', hang],
  ])('follows when discovery is refused by %s', async (_, answer) => {
    const options = answer === hang ? { timeoutMs: SHORT_TIMEOUT_MS } : {}
    const probed = await probeMcp(server({ 'server/discover': () => answer }), options)
    expect(probed).toMatchObject({ reason: 'ok', observation: { toolCount: 2 } })
  })

  it('offers the revision that discovery named', async () => {
    const refuse = ({ json }) => ({
      status: 400,
      body: errorFor(json.id, -32022, { supported: ['2025-06-18'] }),
    })
    const { requests } = await probeMcp(server({ 'server/discover': refuse }))
    expect(requests[1].json.params.protocolVersion).toBe('2025-06-18')
  })

  it('is tried again with the revision that a refusal names', async () => {
    const initialize = (request) => ({
      body:
        request.json.params.protocolVersion === '2025-03-26'
          ? resultFor(request, greeting('2025-03-26'))
          : errorFor(request.json.id, -32602, { supported: ['2025-03-26'] }),
    })
    expect((await probeMcp(server({ initialize }))).observation).toMatchObject({
      protocolVersion: '2025-03-26',
    })
  })

  it.each([
    ['a web page', { headers: { 'content-type': 'text/html' }, body: '<h1>Hi</h1>' }, 'not_protocol'],
    ['other JSON-RPC', { body: errorFor(null, -32601) }, 'not_protocol'],
    ['a result for everything', { body: { jsonrpc: '2.0', id: 2, result: { ok: true } } }, 'not_protocol'],
    ['nothing', { status: 404 }, 'not_found'],
    ['a crash', { status: 500 }, 'server_error'],
    ['an endless reply', endless('x'.repeat(65_536)), 'too_large'],
    ['endless chatter', endless(`: ${'x'.repeat(65_536)}\n`, { headers: SSE }), 'too_large'],
  ])('does not take %s for MCP, or guess at other paths', async (_, answer, reason) => {
    const probed = await probeMcp(everywhere(answer))
    expect(probed).toMatchObject({ reason, observation: null })
    expect(probed.requests.length).toBeLessThanOrEqual(3)
    expect(probed.requests.filter(({ path }) => path !== '/mcp')).toEqual([])
  })
})

describe('a reply in a stream', () => {
  it('is found among other messages, over several lines, with the stream left open', async () => {
    const initialize = (request) => ({
      headers: SSE,
      keepOpen: true,
      body: [
        ': hello\r\n\r\nid: p0\r\ndata:\r\n\r\n',
        event({ jsonrpc: '2.0', method: 'notifications/message' }),
        event({ jsonrpc: '2.0', id: request.json.id, method: 'ping' }),
        event({ jsonrpc: '2.0', id: 99, result: {} }),
        event(errorFor(null, -32700)),
        `${JSON.stringify(resultFor(request, greeting()), null, 1).replace(/^/gm, 'data: ')}\r\n\r\n`,
      ].join(''),
    })
    expect(await probeMcp(server({ initialize }))).toMatchObject({ reason: 'ok' })
  })

  it.each([
    ['closed', (response) => response.end()],
    ['cut', (response) => response.socket.end()],
  ])('is fetched with Last-Event-ID when the stream is %s early', async (_, stop) => {
    let asked: unknown
    const probed = await probeMcp(
      server({
        'tools/list': (request) => (response) => {
          asked = request
          response.writeHead(200, SSE).write('id: e-7\nretry: 1\ndata:\n\n', () => stop(response))
        },
        GET: () => ({ headers: SSE, body: event(resultFor(asked, { tools: tools('times') })) }),
      }),
    )
    expect(probed.observation).toMatchObject({ toolCount: 1 })
    expect(probed.requests.find(({ method }) => method === 'GET').headers).toMatchObject({
      'last-event-id': 'e-7',
      'mcp-session-id': 's-1',
    })
  })

  it('is not resumed for ever', async () => {
    const tease = () => ({ headers: SSE, body: 'id: again\ndata:\n\n' })
    const probed = await probeMcp(server({ 'tools/list': tease, GET: tease }))
    expect(probed).toMatchObject({ reason: 'ok', observation: { toolCount: null } })
    expect(stepsOf(probed).filter((step) => step === 'GET')).toHaveLength(3)
  })
})

describe('a session', () => {
  function expiring(isExpired) {
    let sessions = 0
    return server({
      initialize: (one) => ({
        headers: { 'mcp-session-id': `s-${++sessions}` },
        body: resultFor(one, greeting()),
      }),
      'tools/list': (one) =>
        isExpired(one.headers['mcp-session-id'])
          ? undefined
          : { body: resultFor(one, { tools: tools('times') }) },
    })
  }

  it('that has expired is replaced, and the new one freed', async () => {
    const probed = await probeMcp(expiring((session) => session === 's-1'))
    expect(probed.observation).toMatchObject({ toolCount: 1 })
    expect(probed.requests[4].json.method).toBe('initialize')
    expect(probed.requests[4].headers).not.toHaveProperty('mcp-session-id')
    expect(probed.requests.at(-1)).toMatchObject({ method: 'DELETE', headers: { 'mcp-session-id': 's-2' } })
  })

  it('is replaced only once', async () => {
    const probed = await probeMcp(expiring(() => true))
    expect(probed).toMatchObject({ reason: 'ok', warnings: ['tools_unavailable'] })
    expect(stepsOf(probed).filter((step) => step === 'initialize')).toHaveLength(2)
  })

  it.each([
    ['the tool list crashes', { 'tools/list': () => ({ status: 500 }) }, 'ok'],
    ['the tool list hangs up', { 'tools/list': () => hangUp }, 'ok'],
    ['the goodbye is refused', { DELETE: () => ({ status: 405 }) }, 'ok'],
    ['the goodbye is dropped', { DELETE: () => hangUp }, 'ok'],
    [
      'the handshake is garbage',
      { initialize: () => ({ headers: { 'mcp-session-id': 's-1' } }) },
      'not_protocol',
    ],
  ])('is freed when %s', async (_, changes, reason) => {
    const probed = await probeMcp(server(changes))
    expect(probed).toMatchObject({ reason, status: 200 })
    expect(probed.requests.at(-1)).toMatchObject({ method: 'DELETE', headers: { 'mcp-session-id': 's-1' } })
  })

  it('stays with the origin that issued it after a redirect', async () => {
    const moved = server()
    const probed = await probeMcp((request) =>
      request.host === 'svc.test' && request.path === '/mcp'
        ? redirect('http://new.test/mcp', 308)
        : moved(request),
    )
    const inSession = probed.requests.filter(({ headers }) => headers['mcp-session-id'])
    expect(inSession.map((one) => `${one.host} ${stepOf(one)}`)).toEqual([
      'new.test notifications/initialized',
      'new.test tools/list',
      'new.test DELETE',
    ])
  })
})

describe('the tool list', () => {
  const paged = (pageAt) =>
    probeMcp(server({ 'tools/list': (one) => ({ body: resultFor(one, pageAt(one.json.params.cursor)) }) }))

  it('is read to its end, through an empty cursor', async () => {
    const pages = new Map([
      [undefined, { tools: tools('a', 'b'), nextCursor: '' }],
      ['', { tools: [], nextCursor: 'last' }],
      ['last', { tools: tools('b', 'c'), nextCursor: null }],
    ])
    expect((await paged((cursor) => pages.get(cursor))).observation).toMatchObject({
      toolCount: 3,
      toolListComplete: true,
    })
  })

  it.each([
    ['repeats its cursor', () => ({ tools: tools('a', 'b'), nextCursor: 'again' }), 2],
    ['goes round', (cursor) => ({ tools: tools(`t-${cursor}`), nextCursor: cursor === 'x' ? 'y' : 'x' }), 3],
    [
      'never ends',
      (cursor = '') => ({ tools: tools(`t${cursor}`), nextCursor: `${cursor}+` }),
      MAX_TOOL_PAGES,
    ],
    ['breaks on a later page', (cursor) => (cursor ? {} : { tools: tools('a'), nextCursor: 'next' }), 1],
  ])('is marked incomplete when it %s', async (_, pageAt, toolCount) => {
    expect(await paged(pageAt)).toMatchObject({
      warnings: ['tools_incomplete'],
      observation: { toolCount, toolListComplete: false },
    })
  })

  it('leaves out what is no tool', async () => {
    const probed = await paged(() => ({ tools: [...tools('a'), { name: 'b' }, { inputSchema: {} }, null] }))
    expect(probed).toMatchObject({ warnings: ['bad_tool'], observation: { toolCount: 1 } })
  })

  it('is not asked of a server without tools', async () => {
    const initialize = (one) => ({ body: resultFor(one, greeting('2025-06-18', { resources: {} })) })
    const probed = await probeMcp(server({ initialize }))
    expect(probed.observation).toMatchObject({ toolCount: 0, toolListComplete: true })
    expect(stepsOf(probed)).not.toContain('tools/list')
  })

  it.each([
    [401, true],
    [403, true],
    [429, false],
  ])('is unknown, not empty, after a %i', async (status, toolsGated) => {
    expect(await probeMcp(server({ 'tools/list': () => ({ status }) }))).toMatchObject({
      reason: 'ok',
      observation: { toolCount: null, toolsGated },
    })
  })

  it('can be stored whatever it holds', async () => {
    const probed = await paged(() => ({ tools: [{ ...tools('a\0\ud800')[0], description: '\udc00\0' }] }))
    expect(probed.observation.tools).toEqual([{ name: 'a \ufffd', description: '\ufffd' }])
    expect(unstorableIn([probed.observation, probed.excerpt, probed.curl])).toEqual([])
  })
})

describe('the 2024 transport', () => {
  function oldServer({ opening = 'event: endpoint\ndata: /inbox?s=1\n\n', post = 405, inbox = 202 } = {}) {
    let stream: unknown
    return (request) => {
      if (request.line === 'POST /mcp') return { status: post }
      if (request.line === 'GET /mcp')
        return (response) => {
          stream = response.writeHead(200, SSE)
          stream.write(opening)
        }
      if (request.line !== 'POST /inbox?s=1') return undefined
      const result = { initialize: greeting('2024-11-05'), 'tools/list': { tools: tools('times') } }[
        stepOf(request)
      ]
      stream.write(event(result ? resultFor(request, result) : errorFor(null, -32601)))
      return { status: inbox }
    }
  }

  it.each([400, 404, 405])('is tried after a %i', async (post) => {
    const probed = await probeMcp(oldServer({ post }))
    expect(probed.observation).toMatchObject({
      transport: 'sse',
      protocolVersion: '2024-11-05',
      toolCount: 1,
    })
  })

  it('posts nothing to an inbox on another origin', async () => {
    const probed = await probeMcp(
      oldServer({ opening: 'event: endpoint\ndata: http://other.test/inbox?s=1\n\n' }),
    )
    expect(probed.reason).toBe('not_protocol')
    expect(probed.server.requests.filter(({ host }) => host !== 'svc.test')).toEqual([])
  })

  it('is gated when its inbox is', async () => {
    expect(await probeMcp(oldServer({ inbox: 401 }))).toMatchObject({ reason: 'auth', status: 401 })
  })

  it.each([
    ['other events', 'event: price\ndata: 7\n\n', 'not_protocol'],
    ['silence', ': open\n\n', 'timeout'],
  ])('is not a stream of %s', async (_, opening, reason) => {
    expect(await probeMcp(oldServer({ opening }), { timeoutMs: SHORT_TIMEOUT_MS })).toMatchObject({ reason })
  })

  it.each([
    [401, 'auth'],
    [403, 'auth'],
    [500, 'server_error'],
  ])('counts a %i to the request for its stream', async (status, reason) => {
    const script = ({ line }) => ({ 'POST /mcp': { status: 405 }, 'GET /mcp': { status } })[line]
    expect(await probeMcp(script)).toMatchObject({ reason, status })
  })
})

describe('a gate', () => {
  const LOGIN = 'https://login.example.com'
  const WELL_KNOWN = '/.well-known/oauth-protected-resource'
  const metadata = (resource = 'http://svc.test/mcp') => ({ resource, authorization_servers: [LOGIN] })
  const gated = (documents, challenge = 'Bearer') =>
    probeMcp(({ path }) =>
      path === '/mcp'
        ? { status: 401, headers: { 'www-authenticate': challenge } }
        : documents[path] && { body: documents[path] },
    )

  it.each([
    [
      'its pointer',
      { '/meta?a,b': metadata() },
      'Bearer realm="x", resource_metadata="http://svc.test/meta?a,b"',
    ],
    [
      'the path’s well-known address',
      { [`${WELL_KNOWN}/mcp`]: metadata() },
      'Bearer resource_metadata="/gone"',
    ],
    ['the origin’s well-known address', { [WELL_KNOWN]: metadata('http://svc.test') }, 'Bearer'],
    [
      'its own sign-in metadata',
      { '/.well-known/oauth-authorization-server': { issuer: LOGIN, token_endpoint: `${LOGIN}/token` } },
      'Bearer',
    ],
  ])('is OAuth by %s', async (_, documents, challenge) => {
    expect(await gated(documents, challenge)).toMatchObject({
      verdict: 'gated',
      reason: 'oauth',
      status: 401,
      observation: { authorizationServers: [LOGIN] },
    })
  })

  it.each([
    ['nothing', undefined],
    ['another host', metadata('http://other.test/mcp')],
    ['another path', metadata('http://svc.test/mc')],
    ['no sign-in server', { ...metadata(), authorization_servers: [] }],
  ])('is a plain one when its metadata names %s', async (_, document) => {
    expect(await gated({ [WELL_KNOWN]: document })).toMatchObject({ reason: 'auth', observation: null })
  })
})

describe('being asked to stay away', () => {
  it.each([
    [{ status: 429, headers: { 'retry-after': '90' } }, 'rate_limited', 90],
    [{ status: 429 }, 'rate_limited', null],
    [{ status: 503, headers: { 'retry-after': '90' } }, 'server_error', 90],
    [{ status: 403, headers: { 'cf-mitigated': 'challenge' } }, 'bot_challenge', null],
    [{ status: 503, body: '<title>Just a moment...</title>' }, 'bot_challenge', null],
    [{ status: 202, headers: { 'x-amzn-waf-action': 'challenge' } }, 'bot_challenge', null],
  ])('by %j ends the probe at once', async (answer, reason, retryAfterSeconds) => {
    expect(await probeMcp(everywhere(answer))).toMatchObject({
      reason,
      retryAfterSeconds,
      lines: ['POST /mcp'],
    })
  })
})
