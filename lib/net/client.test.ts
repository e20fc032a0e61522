import { createServer } from 'node:https'
import { createServer as createSocketServer } from 'node:net'
import { describe, expect, it, vi } from 'vitest'
import { loopbackCertificate } from '@/test/certificate'
import { hang, hangUp, listen, redirect, refusingPort, serve, testClient } from '@/test/loopback'
import { MAX_REDIRECTS } from './client'

const ok = () => ({ body: 'hello' })
const trusted = (origin, path = '/', more = {}) => ({
  url: new URL(path, origin),
  trustedOrigin: origin,
  ...more,
})

describe('the address guard', () => {
  it.each([
    '127.0.0.1',
    '127.0.0.1.',
    '127.1',
    '2130706433',
    '0x7f000001',
    '0x7f.0.0.1',
    '0177.0.0.1',
    '①②⑦.0.0.1',
    '%31%32%37.0.0.1',
    '[::ffff:127.0.0.1]',
    '[0:0:0:0:0:ffff:7f00:1]',
    'localhost',
    'LOCALHOST.',
    'app.localhost',
    'intranet',
    'db.internal',
    'svc.test',
  ])('refuses %s without a lookup or a connection', async (host) => {
    const server = await serve(ok)
    const { http, lookups } = testClient()
    const sent = http.send({ url: new URL(`http://${host}:${server.port}/`) })
    await expect(sent).rejects.toMatchObject({ reason: 'private_address' })
    expect([lookups, server.connections]).toEqual([[], 0])
  })

  it.each(['http', 'https'])('refuses a public name that resolves to loopback, over %s', async (scheme) => {
    const server = await serve(ok)
    const { http, lookups } = testClient()
    const sent = http.send({ url: new URL(`${scheme}://svc.example.com:${server.port}/`) })
    await expect(sent).rejects.toMatchObject({ reason: 'private_address' })
    expect([lookups, server.connections]).toEqual([['svc.example.com'], 0])
  })

  it.each(['127.0.0.1', 'svc.example.com'])('does not carry trust over a redirect to %s', async (host) => {
    const inner = await serve(ok)
    const outer = await serve(() => redirect(`http://${host}:${inner.port}/`))
    await expect(testClient().http.send(trusted(outer.origin))).rejects.toMatchObject({
      reason: 'private_address',
    })
    expect([outer.requests.length, inner.connections]).toEqual([1, 0])
  })

  it('does not lend a trusted connection to a request that is not trusted', async () => {
    const server = await serve(ok)
    const { http } = testClient()
    const origin = `http://svc.example.com:${server.port}`
    expect(await (await http.send(trusted(origin))).text(100)).toBe('hello')
    await expect(http.send({ url: new URL(origin) })).rejects.toMatchObject({ reason: 'private_address' })
    expect(server.requests).toHaveLength(1)
  })
})

describe('sandbox mode', () => {
  const sandboxed = (port) => testClient({ ASSAY_MODE: 'sandbox', ASSAY_INTERNAL_SANDBOX_PORT: port })

  it('takes every .test host to the sandbox, with no lookup', async () => {
    const sandbox = await serve(({ host }) => ({ body: host }))
    const { http, lookups } = sandboxed(sandbox.port)
    expect(await (await http.send({ url: new URL('http://tides.test/') })).text(100)).toBe('tides.test')
    expect(lookups).toEqual([])
  })

  it.each(['svc.example.com', '127.0.0.1', 'test.example.com'])(
    'refuses %s, even by redirect',
    async (host) => {
      const outside = await serve(ok)
      const address = `http://${host}:${outside.port}/`
      const { http, lookups } = sandboxed((await serve(() => redirect(address))).port)
      for (const url of [address, 'http://tides.test/'])
        await expect(http.send({ url: new URL(url) })).rejects.toMatchObject({ reason: 'private_address' })
      expect([lookups, outside.connections]).toEqual([[], 0])
    },
  )

  it('takes the blame when the sandbox is not there', async () => {
    for (const { http } of [sandboxed(await refusingPort()), testClient({ ASSAY_MODE: 'sandbox' })])
      await expect(http.send({ url: new URL('http://tides.test/') })).rejects.toMatchObject({
        reason: 'our_network',
      })
  })
})

describe('a request', () => {
  it('names the bot and a contact, whatever the caller says, and sends no Origin', async () => {
    const server = await serve(ok)
    const { http } = testClient({ ASSAY_URL: 'https://assay.example.org' })
    await http.send(trusted(server.origin, '/a?b=c#d', { headers: { 'user-agent': 'Mozilla' } }))
    const [{ line, headers }] = server.requests
    expect(line).toBe('GET /a?b=c')
    expect(headers['user-agent']).toBe('AssayBot/1.0 (+https://assay.example.org/methodology#contact)')
    expect(headers).not.toHaveProperty('origin')
  })

  it('is not sent while a long Retry-After runs', async () => {
    const server = await serve(() => ({ status: 429, headers: { 'retry-after': '3600' } }))
    const { http } = testClient()
    expect((await http.send(trusted(server.origin))).status).toBe(429)
    await expect(http.send(trusted(server.origin, '/other'))).rejects.toMatchObject({
      reason: 'rate_limited',
    })
    expect(server.requests).toHaveLength(1)
  })

  it('is our own error when it cannot be written', async () => {
    const server = await serve(ok)
    const sent = testClient().http.send(trusted(server.origin, '/', { headers: { note: 'a\r\nb: c' } }))
    await expect(sent).rejects.toMatchObject({ reason: 'our_error' })
  })

  it('shows our network to be up only when a stranger gave an answer of its own', async () => {
    const server = await serve(({ path }) => ({ status: Number(path.slice(1)) }))
    const { http } = testClient({ ASSAY_MODE: 'sandbox', ASSAY_INTERNAL_SANDBOX_PORT: server.port })
    await http.send(trusted(server.origin, '/200'))
    await http.send({ url: new URL('http://tides.test/502') })
    expect(http.lastHeardAt).toBe(0)
    await http.send({ url: new URL('http://tides.test/404') })
    expect(http.lastHeardAt).toBeGreaterThan(0)
  })
})

describe('redirects', () => {
  it.each([
    [301, 'GET', ''],
    [302, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', '{}'],
    [308, 'POST', '{}'],
  ])('follow a %i to a POST with %s', async (status, method, body) => {
    const server = await serve(({ path }) => (path === '/' ? redirect('/next', status) : ok()))
    const reply = await testClient().http.send(trusted(server.origin, '/', { method: 'POST', body: '{}' }))
    expect(reply.url.pathname).toBe('/next')
    expect(server.requests[1]).toMatchObject({ method, body })
  })

  it('are followed up to the limit and no further', async () => {
    const server = await serve(({ path }) => (path === '/0' ? ok() : redirect(`/${path.slice(1) - 1}`)))
    const { http } = testClient()
    expect((await http.send(trusted(server.origin, `/${MAX_REDIRECTS}`))).status).toBe(200)
    await expect(http.send(trusted(server.origin, `/${MAX_REDIRECTS + 1}`))).rejects.toMatchObject({
      reason: 'too_many_redirects',
    })
  })

  it('end a loop, without reading its endless bodies', async () => {
    const server = await serve(() => ({ ...redirect('/'), body: 'moved', keepOpen: true }))
    await expect(testClient().http.send(trusted(server.origin))).rejects.toMatchObject({
      reason: 'too_many_redirects',
    })
    expect(server.requests).toHaveLength(MAX_REDIRECTS + 1)
  })

  it.each(['data:text/plain,hello', 'http://user:secret@HOST/', 'http://[', `/${'a'.repeat(3000)}`])(
    'refuse an unusable Location (%#)',
    async (location) => {
      const server = await serve(({ host }) => redirect(location.replace('HOST', host)))
      await expect(testClient().http.send(trusted(server.origin))).rejects.toMatchObject({
        reason: 'bad_redirect',
      })
    },
  )

  it('ask permission for each hop, and keep a session id from another origin', async () => {
    const hops = {
      '/': redirect('/same', 307),
      '/same': redirect('http://other.test/end', 307),
      '/end': ok(),
    }
    const server = await serve(({ path }) => hops[path])
    const { http } = testClient({ ASSAY_MODE: 'sandbox', ASSAY_INTERNAL_SANDBOX_PORT: server.port })
    const permit = vi.fn(async () => {})
    await http.send({ url: new URL('http://svc.test/'), headers: { 'mcp-session-id': 's' }, permit })
    expect(permit.mock.calls.map(([url]) => url.pathname)).toEqual(['/', '/same', '/end'])
    expect(server.requests.map(({ headers }) => headers['mcp-session-id'])).toEqual(['s', 's', undefined])
  })
})

describe('a host that fails', () => {
  const failureAt = (origin, more) =>
    testClient()
      .http.send(trusted(origin, '/', more))
      .catch((halt) => halt)

  it('by refusing the connection is not named by address', async () => {
    const halt = await failureAt(`http://127.0.0.1:${await refusingPort()}`)
    expect(halt).toMatchObject({ reason: 'connection', detail: 'ECONNREFUSED' })
  })

  it.each([
    ['hanging up', hangUp],
    ['speaking something else', (response) => response.socket.end('SSH-2.0-OpenSSH\r\n')],
  ])('by %s is a failed connection', async (_, behaviour) => {
    expect(await failureAt((await serve(() => behaviour)).origin)).toMatchObject({ reason: 'connection' })
  })

  it('by never answering times out, and loses its socket', async () => {
    const server = await serve(() => hang)
    expect(await failureAt(server.origin, { timeoutMs: 200 })).toMatchObject({ reason: 'timeout' })
    const isAsking = (socket) => socket.bytesRead > 0
    await expect.poll(() => [...server.sockets].some(isAsking), { timeout: 20_000 }).toBe(false)
  })

  it('with an untrusted certificate, or with no TLS at all, is a TLS failure', async () => {
    const servers = [await serve(ok, createServer(loopbackCertificate())), await serve(ok)]
    for (const { port, requests } of servers) {
      expect(await failureAt(`https://127.0.0.1:${port}`)).toMatchObject({ reason: 'tls' })
      expect(requests).toEqual([])
    }
  })
})

describe('closing', () => {
  it('ends a connection that is still in its handshake', async () => {
    const server = await listen(createSocketServer((socket) => socket.resume()))
    const { http } = testClient({ ASSAY_TIMEOUT_MS: 120_000 })
    const sent = http.send(trusted(`https://127.0.0.1:${server.port}`)).catch((halt) => halt)
    await expect.poll(() => server.connections, { timeout: 20_000 }).toBe(1)
    await http.close()
    expect(await sent).toMatchObject({ reason: 'our_network' })
    await expect.poll(() => server.sockets.size, { timeout: 20_000 }).toBe(0)
  })

  it('ends open requests as our own doing, leaves no socket, and refuses new ones', async () => {
    const server = await serve(() => hang)
    const { http } = testClient()
    const sent = http.send(trusted(server.origin)).catch((halt) => halt)
    await expect.poll(() => server.requests, { timeout: 20_000 }).toHaveLength(1)
    await http.close()
    expect(await sent).toMatchObject({ reason: 'our_network' })
    await expect(http.send(trusted(server.origin))).rejects.toMatchObject({ reason: 'our_network' })
    await expect.poll(() => server.sockets.size, { timeout: 20_000 }).toBe(0)
  })
})
