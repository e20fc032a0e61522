import { describe, expect, it } from 'vitest'
import { describeObservation } from '@/lib/protocols/describe'
import { endless } from '@/test/loopback'
import { probeScript } from '@/test/probing'
import {
  bazaarItem,
  encodeTerms,
  paymentRequired,
  USDC,
  v1Option,
  v2Option,
  v2Terms,
} from '@/test/x402-samples'

const V1_BODY = { x402Version: 1, accepts: [v1Option()] }

/** `answer` is one answer for everything, or a script. */
function probePaid(answer, listings = [], path = '/paid') {
  const script = (request) =>
    request.path === '/robots.txt' ? undefined : typeof answer === 'function' ? answer(request) : answer
  return probeScript('x402', path, script, { listings })
}
const priceOf = ({ observation }) => Object.fromEntries(describeObservation(observation)).Price

describe('terms', () => {
  it.each([
    ['a version 2 header', paymentRequired(), 2, []],
    ['a version 1 body', { status: 402, body: V1_BODY }, 1, []],
    ['the header before the body', { ...paymentRequired(), body: V1_BODY }, 2, []],
    ['a header over an endless body', () => endless('x'.repeat(65_536), paymentRequired()), 2, []],
    [
      'a body behind a broken header',
      { status: 402, headers: { 'payment-required': 'a=1' }, body: V1_BODY },
      1,
      ['bad_header'],
    ],
    ['a header of 100 KB', paymentRequired(undefined, { error: 'x'.repeat(75_000) }), 2, ['large_header']],
    [
      'the sound option of two',
      paymentRequired([v2Option({ amount: '0.1' }), v2Option()]),
      2,
      ['bad_option'],
    ],
  ])('are read from %s', async (_, answer, x402Version, warnings) => {
    expect(await probePaid(answer)).toMatchObject({
      reason: 'ok',
      status: 402,
      warnings,
      lines: ['GET /paid'],
      observation: {
        x402Version,
        description: 'Ferry times',
        priceDrift: null,
        options: [{ amount: '7000', network: 'eip155:8453', asset: USDC.toLowerCase() }],
      },
    })
  })

  it('may name networks and schemes that we do not know', async () => {
    const batch = {
      scheme: 'batch-settlement',
      network: 'cloudflare:402',
      asset: 'USD',
      payTo: 'merchant',
      amount: '1',
    }
    const strange = v2Option({ scheme: 'barter', network: 'reef:main' })
    const { observation } = await probePaid(paymentRequired([batch, strange, v2Option()]))
    expect(observation.options.map(({ network }) => network)).toEqual([
      'eip155:8453',
      'cloudflare:402',
      'reef:main',
    ])
  })

  it.each([
    ['a suspended site', { status: 402, body: '<h1>Deployment disabled</h1>' }, 'no_terms'],
    ['an empty list', paymentRequired([]), 'no_terms'],
    [
      'version 2 in the body alone',
      { status: 402, body: v2Terms([v2Option({ network: 'base' })]) },
      'v2_without_header',
    ],
    ['a version 1 network name in version 2', paymentRequired([v2Option({ network: 'base' })]), 'bad_terms'],
    [
      'a version 2 price in version 1',
      { status: 402, body: { x402Version: 1, accepts: [v2Option()] } },
      'bad_terms',
    ],
    ['no recipient', paymentRequired([v2Option({ payTo: undefined })]), 'bad_terms'],
    ['no timeout', paymentRequired([v2Option({ maxTimeoutSeconds: undefined })]), 'bad_terms'],
    ...['0.007', '-1', '7e3', '0x10', '', 7000].map((amount) => [
      `the amount ${JSON.stringify(amount)}`,
      paymentRequired([v2Option({ amount })]),
      'bad_amount',
    ]),
    ['a wallet sign-in', paymentRequired([], { extensions: { 'sign-in-with-x': {} } }), 'wallet_sign_in'],
    ['a header on a 200', { headers: { 'payment-required': encodeTerms(v2Terms()) } }, 'no_challenge'],
    ['a login', { status: 401 }, 'auth'],
    ['an endless body', () => endless('x'.repeat(65_536), { status: 402 }), 'too_large'],
  ])('are not %s', async (_, answer, reason) => {
    expect(await probePaid(answer, [bazaarItem()])).toMatchObject({ reason, observation: null })
  })

  it.each([
    [{ scheme: 'upto', amount: '2000000' }, /^at most \$2\.00 on base,/],
    [{ asset: `0x${'44'.repeat(20)}`, amount: '1000000000000000001' }, /^1000000000000000001 units on base,/],
    [{ network: 'eip155:84532' }, /^7000 units on base-sepolia \(testnet\),/],
  ])('of %j are shown for what they are', async (changes, shown) => {
    expect(priceOf(await probePaid(paymentRequired([v2Option(changes)])))).toMatch(shown)
  })
})

describe('against the listing', () => {
  const otherWallet = `0x${'b2'.repeat(20)}`
  const onPolygon = v2Option({ network: 'eip155:137' })

  it.each([
    [
      'another spelling',
      [v1Option({ asset: USDC.toLowerCase(), maxAmountRequired: '07000' })],
      false,
      false,
      false,
    ],
    ['an old price', [v2Option({ amount: '8000' })], true, false, false],
    ['another recipient', [v2Option({ payTo: otherWallet })], false, true, false],
    ['a withdrawn option', [onPolygon, v2Option()], false, false, true],
    ['no option in common', [onPolygon], null, null, true],
    ['no options', [], null, null, null],
  ])(
    '%s is noted, and confirmed at the live price',
    async (_, listed, priceDrift, payToChanged, optionsChanged) => {
      expect(await probePaid(paymentRequired(), [bazaarItem(undefined, listed)])).toMatchObject({
        reason: 'ok',
        observation: { priceDrift, payToChanged, optionsChanged, options: [{ amount: '7000' }] },
      })
    },
  )

  it('amounts differ as integers, and Solana addresses by case', async () => {
    const option = (amount, payTo) => v2Option({ network: 'solana:main', amount, payTo })
    const listing = bazaarItem(undefined, [option('9007199254740992', 'Abc')])
    const { observation } = await probePaid(paymentRequired([option('9007199254740993', 'abc')]), [listing])
    expect(observation).toMatchObject({ priceDrift: true, payToChanged: true })
  })

  it('one stale listing of two makes no mismatch', async () => {
    const listings = [bazaarItem(undefined, [v2Option({ amount: '1' })]), bazaarItem()]
    expect((await probePaid(paymentRequired(), listings)).observation.priceDrift).toBe(false)
  })
})

describe('the method', () => {
  const postOnly = (status) => (request) => (request.method === 'POST' ? paymentRequired() : { status })

  it.each([
    ['version 2', bazaarItem({ method: 'post' })],
    ['version 1', { accepts: [v1Option({ outputSchema: { input: { method: 'POST' } } })] }],
  ])('comes from a %s listing', async (_, listing) => {
    expect(await probePaid(postOnly(405), [listing])).toMatchObject({ reason: 'ok', lines: ['POST /paid'] })
  })

  it.each([404, 405])('is GET and then one POST after a %i, when undeclared', async (status) => {
    expect(await probePaid(postOnly(status), [bazaarItem()])).toMatchObject({
      lines: ['GET /paid', 'POST /paid'],
      observation: { method: 'POST' },
    })
  })

  it.each([
    ['that nobody lists', []],
    ['listed as GET', [bazaarItem({ method: 'GET' })]],
    ['listed as HEAD', [bazaarItem({ method: 'HEAD' })]],
  ])('is never POST for a route %s', async (_, listings) => {
    expect(await probePaid(postOnly(405), listings)).toMatchObject({
      reason: 'method_refused',
      lines: ['GET /paid'],
    })
  })

  it.each(['PUT', 'PATCH', 'DELETE'])('is never %s', async (method) => {
    expect(await probePaid(paymentRequired(), [bazaarItem({ method })])).toMatchObject({
      verdict: 'untested',
      reason: 'unsafe_method',
      server: { connections: 0 },
    })
  })

  it('is the one that we may send, when listings name several', async () => {
    const listings = [bazaarItem({ method: 'DELETE' }), bazaarItem({ method: 'GET' })]
    expect(await probePaid(paymentRequired(), listings)).toMatchObject({ reason: 'ok', lines: ['GET /paid'] })
  })

  it.each([
    [404, 404, 'not_found'],
    [405, 404, 'method_refused'],
    [405, 405, 'method_refused'],
  ])('fails with %i to GET and %i to POST as %s', async (GET, POST, reason) => {
    expect(
      await probePaid(({ method }) => ({ status: { GET, POST }[method] }), [bazaarItem()]),
    ).toMatchObject({ reason })
  })

  it.each([undefined, 'GET', 'POST'])('is sent once if the handler runs for free (%s)', async (method) => {
    const listing = bazaarItem({ method, body: { port: 'north' }, queryParams: { day: 1 } })
    const { reason, requests } = await probePaid({ body: 'free' }, [listing])
    expect([reason, requests.length]).toEqual(['no_challenge', 1])
  })
})

describe('input', () => {
  const withExample = bazaarItem({ method: 'POST', bodyType: 'json', body: { port: 'north' } })

  it.each([400, 422, 500])('is the listed example, once an empty body gets a %i', async (status) => {
    const probed = await probePaid(({ json }) => (json.port ? paymentRequired() : { status }), [withExample])
    expect(probed).toMatchObject({ reason: 'ok', curl: expect.stringContaining('{"port":"north"}') })
    expect(probed.requests.map(({ body }) => body)).toEqual(['{}', '{"port":"north"}'])
  })

  it.each([
    [{ bodyType: 'text', body: 'north' }, 'text/plain', 'north'],
    [{ bodyType: 'form-data', body: { port: 'a b' } }, 'application/x-www-form-urlencoded', 'port=a+b'],
  ])('keeps the body type of %j', async (input, type, body) => {
    const { requests } = await probePaid({ status: 400 }, [bazaarItem({ method: 'POST', ...input })])
    expect(requests[1]).toMatchObject({ body, headers: { 'content-type': type } })
  })

  it('adds the example query to what the address has', async () => {
    const listing = bazaarItem({ method: 'GET', queryParams: { port: 'north', day: 2 } })
    const { lines } = await probePaid({ status: 400 }, [listing], '/paid?day=1')
    expect(lines).toEqual(['GET /paid?day=1', 'GET /paid?day=1&port=north'])
  })

  it.each([
    ['a POST with no example', bazaarItem({ method: 'POST' }), 500, 'needs_input'],
    ['a POST with no example', bazaarItem({ method: 'POST' }), 400, 'needs_input'],
    ['a POST with no example', bazaarItem({ method: 'POST' }), 502, 'server_error'],
    ['the example', withExample, 422, 'needs_input'],
    ['the example', withExample, 500, 'server_error'],
    ['a GET that takes nothing', bazaarItem({ method: 'GET' }), 500, 'server_error'],
    [
      'a GET that takes a field',
      bazaarItem({ method: 'GET', queryParams: { q: { required: true } } }),
      500,
      'needs_input',
    ],
  ])('is blamed or not when %s fails (%#)', async (_, listing, status, reason) => {
    expect(await probePaid({ status }, [listing])).toMatchObject({ reason, status })
  })

  it.each(['/ports/:port', '/ports/{port}', '/ports/[port]'])('fills the placeholder in %s', async (path) => {
    const listing = bazaarItem({ method: 'GET', pathParams: { port: 'far north' } })
    expect(await probePaid(paymentRequired(), [listing], path)).toMatchObject({
      lines: ['GET /ports/far%20north'],
      observation: { probedPath: '/ports/far%20north' },
    })
  })

  it('is to blame for a 404 only while a placeholder has no value', async () => {
    const reasonWith = async (pathParams) =>
      (await probePaid({ status: 404 }, [bazaarItem({ method: 'GET', pathParams })], '/ports/:port')).reason
    expect([await reasonWith({}), await reasonWith({ port: 'north' })]).toEqual(['needs_input', 'not_found'])
  })
})
