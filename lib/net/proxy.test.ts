import { describe, expect, it } from 'vitest'
import { redirect, refusingPort, serve, testClient } from '@/test/loopback'
import { acceptTunnel, refuseTunnel, serveProxy } from '@/test/proxy-server'
import { proxyFor } from './proxy'

const [PLAIN, SECURE] = ['http', 'https'].map((scheme) => new URL(`${scheme}://svc.example.com/a?b`))
const ok = () => ({ body: 'hello' })
const behind = (proxy, settings) => testClient({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, ...settings })

describe('choosing a proxy', () => {
  const proxies = { http: 'http://plain:1', https: 'http://secure:1', except: '' }

  it('goes by the scheme, and lets HTTP_PROXY stand in for HTTPS_PROXY but not the reverse', () => {
    expect([proxyFor(PLAIN, proxies), proxyFor(SECURE, proxies)]).toEqual([proxies.http, proxies.https])
    expect(proxyFor(SECURE, { ...proxies, https: '' })).toBe(proxies.http)
    expect(proxyFor(PLAIN, { ...proxies, http: '' })).toBeNull()
  })

  it.each([
    ['*', 'https://a.example.com', true],
    ['localhost, *', 'https://a.example.com', true],
    ['EXAMPLE.com', 'https://a.example.com', true],
    ['.example.com', 'https://example.com', true],
    ['*.example.com', 'https://a.example.com.', true],
    ['one.org two.org,example.com:443', 'https://example.com', true],
    ['::1', 'http://[::1]:8080', true],
    ['[::1]:8080', 'http://[::1]:8080', true],
    ['example.com:8443', 'https://example.com', false],
    ['example.com', 'https://notexample.com', false],
    [',', 'https://example.com', false],
  ])('with NO_PROXY "%s", %s goes direct: %s', (except, url, isDirect) => {
    expect(proxyFor(new URL(url), { ...proxies, except }) === null).toBe(isDirect)
  })
})

describe('behind a proxy', () => {
  it('plain HTTP is forwarded, HTTPS is tunnelled, and no name is looked up', async () => {
    const proxy = await serveProxy(ok)
    const { http, lookups } = behind(`http://me:p%40ss@127.0.0.1:${proxy.port}`)
    expect(await (await http.send({ url: PLAIN })).text(100)).toBe('hello')
    await expect(http.send({ url: SECURE })).rejects.toMatchObject({ reason: 'connection' })

    const credentials = `Basic ${btoa('me:p@ss')}`
    expect(proxy.requests).toMatchObject([
      { line: `GET ${PLAIN}`, host: 'svc.example.com', headers: { 'proxy-authorization': credentials } },
    ])
    expect(proxy.tunnels).toEqual([{ target: 'svc.example.com:443', credentials }])
    expect(lookups).toEqual([])
  })

  it('a forwarded reply may carry large headers too', async () => {
    const proxy = await serveProxy(() => ({ headers: { terms: 'a'.repeat(100_000) } }))
    expect((await behind(proxy.origin).http.send({ url: PLAIN })).header('terms')).toHaveLength(100_000)
  })

  it('a private address is still refused, on any hop', async () => {
    const inner = await serve(ok)
    const proxy = await serveProxy(() => redirect(inner.origin))
    await expect(behind(proxy.origin).http.send({ url: PLAIN })).rejects.toMatchObject({
      reason: 'private_address',
    })
    expect([proxy.requests.length, inner.connections]).toEqual([1, 0])
  })

  it('a host in NO_PROXY is reached directly, and still guarded', async () => {
    const [proxy, server] = [await serveProxy(ok), await serve(ok)]
    const { http } = behind(proxy.origin, { NO_PROXY: 'example.com' })
    const url = new URL(`http://svc.example.com:${server.port}`)
    await expect(http.send({ url })).rejects.toMatchObject({ reason: 'private_address' })
    await http.send({ url, trustedOrigin: url.origin })
    expect([proxy.connections, server.requests.length]).toEqual([0, 1])
  })
})

describe('whose fault it is', () => {
  it.each([
    [502, 'connection'],
    [503, 'connection'],
    [504, 'connection'],
    [403, 'our_network'],
    [407, 'our_network'],
  ])('when a tunnel is refused with %i: %s', async (status, reason) => {
    const { http } = behind((await serveProxy(ok, refuseTunnel(status))).origin)
    await expect(http.send({ url: SECURE })).rejects.toMatchObject({ reason })
    expect(http.lastHeardAt).toBe(0)
  })

  it.each([
    [502, {}, 'connection'],
    [503, { 'x-squid-error': 'ERR_DNS_FAIL 0' }, 'connection'],
    [407, {}, 'our_network'],
    [403, { 'proxy-status': 'gateway; error=http_request_denied' }, 'our_network'],
  ])('when a forwarded request gets %i %o: %s', async (status, headers, reason) => {
    const { http } = behind((await serveProxy(() => ({ status, headers }))).origin)
    await expect(http.send({ url: PLAIN })).rejects.toMatchObject({ reason })
    expect(http.lastHeardAt).toBe(0)
  })

  it.each([403, 503])(
    'a forwarded %i with no mark of the proxy is the answer of the host',
    async (status) => {
      const { http } = behind((await serveProxy(() => ({ status }))).origin)
      expect((await http.send({ url: PLAIN })).status).toBe(status)
    },
  )

  it.each([PLAIN.href, SECURE.href])('ours, when the proxy cannot be reached for %s', async (url) => {
    const { http } = behind(`http://127.0.0.1:${await refusingPort()}`)
    await expect(http.send({ url: new URL(url) })).rejects.toMatchObject({ reason: 'our_network' })
  })

  it('ours, when the proxy hangs up on a CONNECT', async () => {
    const { http } = behind((await serveProxy(ok, (socket) => socket.end())).origin)
    await expect(http.send({ url: SECURE })).rejects.toMatchObject({ reason: 'our_network' })
  })

  it('the host’s, when it speaks no TLS inside the tunnel', async () => {
    const babble = acceptTunnel((socket) =>
      socket.once('data', () => socket.end('HTTP/1.1 400 What\r\n\r\n')),
    )
    await expect(
      behind((await serveProxy(ok, babble)).origin).http.send({ url: SECURE }),
    ).rejects.toMatchObject({
      reason: 'tls',
    })
  })
})

describe('a tunnel that hangs', () => {
  const ignore = (socket) => socket.resume()

  it.each([
    ['before it opens', ignore],
    ['in the TLS handshake', acceptTunnel(ignore)],
  ])('%s times out, and its socket is let go', async (_, tunnel) => {
    const proxy = await serveProxy(ok, tunnel)
    const { http } = behind(proxy.origin, { ASSAY_TIMEOUT_MS: 500 })
    await expect(http.send({ url: SECURE })).rejects.toMatchObject({ reason: 'timeout' })
    await expect.poll(() => proxy.sockets.size, { timeout: 20_000 }).toBe(0)
  })

  it('is ended when the client closes', async () => {
    const proxy = await serveProxy(ok, acceptTunnel(ignore))
    const { http } = behind(proxy.origin, { ASSAY_TIMEOUT_MS: 120_000 })
    const sent = http.send({ url: SECURE }).catch((halt) => halt)
    await expect.poll(() => proxy.tunnels, { timeout: 20_000 }).toHaveLength(1)
    await http.close()
    expect(await sent).toMatchObject({ reason: 'our_network' })
    await expect.poll(() => proxy.sockets.size, { timeout: 20_000 }).toBe(0)
  })
})
