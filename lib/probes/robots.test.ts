import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { endless, hang, hangUp, redirect, serve } from '@/test/loopback'
import { outboundTo, probeScript } from '@/test/probing'
import { paymentRequired } from '@/test/x402-samples'

const KEEP_OUT = 'User-agent: *\nDisallow: /paid\n'
const ALLOWED = { reason: 'ok' }
const REFUSED = { verdict: 'disallowed', reason: 'robots_rule' }

async function probeWith(robots, others = {}, options = {}) {
  const answers = { '/robots.txt': robots, '/paid': paymentRequired(), ...others }
  const probed = await probeScript(
    'x402',
    '/paid',
    ({ host, path }) => answers[host + path] ?? answers[path],
    options,
  )
  return { ...probed, wasAsked: probed.lines.includes('GET /paid') }
}

describe('the status of robots.txt', () => {
  it.each([204, 400, 401, 403, 404, 410])('%i means no rules', async (status) => {
    expect(await probeWith({ status, body: status === 204 ? '' : KEEP_OUT })).toMatchObject(ALLOWED)
  })

  it.each([500, 502, 503])('%i closes the origin, and is not an opt-out', async (status) => {
    expect(await probeWith({ status })).toMatchObject({
      reason: 'robots_unreachable',
      status,
      wasAsked: false,
      curl: expect.stringContaining('/robots.txt'),
    })
  })

  it.each([
    [{ status: 429 }, 'rate_limited'],
    [{ status: 503, headers: { 'retry-after': '60' } }, 'robots_unreachable'],
    [{ status: 503, headers: { 'cf-mitigated': 'challenge' } }, 'bot_challenge'],
  ])('%j is not asked about twice', async (answer, reason) => {
    const probed = await probeWith(answer)
    expect([probed.reason, probed.server.requests.length]).toEqual([reason, 1])
  })

  it.each([{ status: 503 }, hangUp])('gets a second chance after a hiccup (%#)', async (hiccup) => {
    const answers = [hiccup, { status: 404 }, paymentRequired()]
    expect(await probeScript('x402', '/paid', () => answers.shift())).toMatchObject(ALLOWED)
  })

  it.each([
    [hangUp, 'connection', {}],
    [hang, 'timeout', { timeoutMs: 200 }],
  ])('shows a dead host as down (%#)', async (behaviour, reason, options) => {
    expect(await probeWith(behaviour, {}, options)).toMatchObject({
      verdict: 'down',
      reason,
      wasAsked: false,
    })
  })
})

describe('the file', () => {
  const padding = (bytes) => `#${'x'.repeat(bytes - 2)}\n`

  it('gives the forbidding line as evidence', async () => {
    expect(await probeWith({ body: KEEP_OUT })).toMatchObject({
      ...REFUSED,
      detail: 'line 2',
      excerpt: 'Disallow: /paid',
      wasAsked: false,
    })
  })

  it.each([
    ['after a byte order mark', { body: `\ufeff${KEEP_OUT}` }],
    ['compressed', { headers: { 'content-encoding': 'gzip' }, body: gzipSync(KEEP_OUT) }],
    ['500 KiB in', { body: padding(500 * 1024) + KEEP_OUT + padding(500 * 1024) }],
    ['that never end', endless(KEEP_OUT + padding(65_536))],
  ])('binds with rules %s', async (_, answer) => {
    expect(await probeWith(answer)).toMatchObject(REFUSED)
  })

  it('is not read as half a rule where the limit cuts it', async () => {
    const kept = 'User-agent: *\nDisallow: /'
    expect(await probeWith({ body: `${padding(512 * 1024 - kept.length)}${kept}private\n` })).toMatchObject(
      ALLOWED,
    )
  })

  it('binds the origin that was asked, from five redirects away on another host', async () => {
    const hops = Object.fromEntries(
      [1, 2, 3, 4].map((hop) => [`/${hop}`, redirect(`http://cdn.test/${hop + 1}`)]),
    )
    expect(await probeWith(redirect('/1'), { ...hops, '/5': { body: KEEP_OUT } })).toMatchObject(REFUSED)
  })

  it('counts as missing when it redirects for ever', async () => {
    expect(await probeWith(redirect('/robots.txt'))).toMatchObject(ALLOWED)
  })

  it('is read once for each origin', async () => {
    const server = await serve(() => undefined)
    const { robots } = outboundTo(server.port)
    const urls = ['http://svc.test/a', 'http://svc.test/b', 'http://svc.test:8080/a', 'http://other.test/a']
    await Promise.all(urls.map((url) => robots.permit(new URL(url))))
    expect(server.requests.map(({ host }) => host).sort()).toEqual([
      'other.test',
      'svc.test',
      'svc.test:8080',
    ])
  })
})

it.each([
  ['this origin', '/paid/v2', { body: 'User-agent: *\nDisallow: /paid/' }],
  ['another origin', 'http://other.test/paid/v2', { status: 404 }],
])('a redirect is not followed to a forbidden path on %s', async (_, location, robots) => {
  const others = { '/paid': redirect(location), 'other.test/robots.txt': { body: KEEP_OUT } }
  expect(await probeWith(robots, others)).toMatchObject({ ...REFUSED, lines: ['GET /paid'] })
})
