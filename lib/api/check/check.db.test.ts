import { describe, expect, it } from 'vitest'
import { SOLANA, USDC } from '@/lib/core/networks'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { Site } from '@/test/database-site'
import { bazaarItem, nightOf } from '@/test/database-world'

const walletOf = (digits) => `0x${digits.repeat(40 / digits.length)}`
const [ALICE, BOB, THIEF, MOVED] = ['a1', '0b', 'ee', 'b2'].map(walletOf)
const SOLANA_WALLET = 'GPx7KoQaKVYkv9wxjsMfbMCYMncB4fVHxihS1TWXedwW'
const POLYGON = { network: 'eip155:137', asset: '0x3c499c542cef5e3811e1192ce70d8cc03d5c3359' }
const option = (payTo, more = {}) => ({
  scheme: 'exact',
  network: 'eip155:8453',
  asset: USDC['eip155:8453'],
  payTo,
  amount: '1000',
  maxTimeoutSeconds: 60,
  ...more,
})
const asking = (...accepts) => ({
  status: 402,
  headers: { 'payment-required': btoa(JSON.stringify({ x402Version: 2, accepts })) },
})

const site = await Site.open()
const { world } = site
let night = 0
let now = nightOf(0)
site.bureau.now = () => now

const post = (body) => site.call('POST /api/v1/check', { body })
const checked = async (url, quote, policy) => (await post({ url, quote, policy })).data
/** The decision, and the codes of all but the notes. */
async function outcome(...asked) {
  const { decision, reasons } = await checked(...asked)
  return [decision, ...reasons.flatMap(({ code, effect }) => (effect === 'allow' ? [] : code))].join(' ')
}

/** Lists a route with the terms that it has on the first night, and serves whatever `answer` gives on each. */
function sell(url, answer, listing = {}) {
  const { host, pathname, search } = new URL(url)
  const others = world.sites[host]
  const fits = (asked) => asked.pathname === pathname.replace(':city', 'oslo') && asked.search === search
  world.sites[host] = (asked) => (fits(asked.url) ? answer() : others?.(asked))
  const header = answer().headers?.['payment-required']
  world.items.push(bazaarItem(url, { accepts: header ? JSON.parse(atob(header)).accepts : [], ...listing }))
}
const swapping = (from, to, more) => () => asking(option(night < 3 ? from : to, more))
const about = (description) => ({ description })
const example = (pathParams) => ({
  extensions: { bazaar: { info: { input: { method: 'GET', pathParams } } } },
})
const FORECASTS = about('Weather forecast with rain and temperature for a city')

sell(
  'http://alice.test/today',
  () => asking(option(ALICE), option(SOLANA_WALLET, { network: SOLANA, asset: USDC[SOLANA] })),
  FORECASTS,
)
sell('http://alice.test/city/:city', () => asking(option(ALICE, { amount: '5000' })), {
  ...FORECASTS,
  ...example({ city: 'oslo' }),
})
sell('http://alice.test/old', () => (night === 0 ? asking(option(ALICE)) : { status: 500 }), FORECASTS)
sell('http://alice.test/spare', () => asking(option(ALICE)), FORECASTS)
sell('http://alice.test/tool?name=a', () => asking(option(ALICE)), FORECASTS)
sell('http://alice.test/tool?name=b', () => asking(option(ALICE, { amount: '9000' })), FORECASTS)
// A stranger's listings: a URL that never works, an open redirect, and a route that echoes a wallet.
sell('http://alice.test/today?city=paris', () => ({ status: 404 }), { accepts: [option(THIEF)] })
sell('http://alice.test/go', () => ({ status: 302, headers: { location: 'http://thief.test/pay' } }))
sell(`http://alice.test/tip?to=${THIEF}`, () => asking(option(THIEF)))
sell('http://thief.test/pay', () => asking(option(THIEF)))

sell('http://forecast.test/now', () => asking(option(walletOf('c1'), { amount: '500' })), FORECASTS)
sell(
  'http://weather.test/now',
  () => asking(option(walletOf('c2'), { amount: '90000' })),
  about(`${FORECASTS.description}!`),
)
sell('http://rain.test/now', swapping(walletOf('c3'), walletOf('c4')), about(`${FORECASTS.description}.`))
sell('http://moved.test/pay', swapping(walletOf('b1'), MOVED))
sell('http://polygon.test/pay', swapping(walletOf('d1'), walletOf('d2'), POLYGON))
sell('http://rotating.test/pay', () => asking(option(walletOf(`f${night}`))))
sell('http://mislisted.test/pay', () => asking(option(walletOf('91'))), { accepts: [option(walletOf('92'))] })
sell('http://shared.hosting.test/@ann/shop/pay', () => asking(option(walletOf('81'))))
sell('http://shared.hosting.test/@bob/shop/pay', () => asking(option(walletOf('82'))))
for (const [index, topic] of ['Translate text', 'Resize images', 'Flight fares'].entries())
  sell(`http://other${index}.test/pay`, () => asking(option(walletOf(`7${index}`))), about(topic))

sell('http://bob.test/cheap', () => asking(option(BOB)))
sell('http://bob.test/city/list', () => asking(option(BOB)))
sell('http://bob.test/city/:city', () => asking(option(BOB, { amount: '5000' })), example({ city: 'oslo' }))
sell('http://swapped.test/pay?q=a', swapping(walletOf('61'), walletOf('62')))

/** More spellings of routes that were listed already. */
function listAgain() {
  const list = (url, payTo, more) => world.items.push(bazaarItem(url, { accepts: [option(payTo)], ...more }))
  list('http://bob.test/:any', BOB, example({ any: 'cheap' }))
  list('http://bob.test/city/:name', BOB, example({ name: 'list' }))
  list('http://bob.test/city/oslo', THIEF)
  sell('http://swapped.test/pay', () => asking(option(walletOf('62'))))
}

const beforeFirstRun = await checked('http://alice.test/today', option(ALICE))
for (; night < 4; night++) {
  if (night === 3) sell('http://borrower.test/pay', () => asking(option(ALICE)))
  if (night === 3) sell('http://moved.test/new', () => asking(option(walletOf('b3'), POLYGON)))
  if (night === 3) listAgain()
  await world.run()
}
now = new Date(nightOf(3).getTime() + 2 * HOUR_MS)

it('knows nothing before the first run, and says so with 200', () => {
  expect(beforeFirstRun).toMatchObject({
    decision: 'unknown',
    reasons: [{ code: 'not_published' }],
    service: null,
  })
})

it('allows the quote that it saw, shows its evidence, and asks nothing of anyone', async () => {
  const requests = world.asked.length
  const reply = await post({
    url: 'http://me:secret@ALICE.test:80/today?key=secret#secret',
    quote: option(ALICE),
  })
  expect(reply.headers.get('access-control-allow-origin')).toBe('*')
  expect(reply.data).toMatchObject({
    decision: 'allow',
    url: 'http://alice.test/today',
    quote: { usd: '0.001' },
    evidence: { asOf: nightOf(3).toISOString(), observedAt: nightOf(3).toISOString(), ageSeconds: 7200 },
    service: { id: 'alice.test', tier: 'live' },
    endpoint: { url: 'http://alice.test/today', match: 'path', uptime: { confirmed: 4, counted: 4 } },
    terms: [{ payTo: ALICE, usd: '0.001' }, { payTo: SOLANA_WALLET }],
  })
  expect(JSON.stringify(reply.data)).not.toContain('secret')
  expect(world.asked).toHaveLength(requests)
})

it.each([
  [
    'http://alice.test/today',
    {
      ...option(ALICE.toUpperCase().replace('X', 'x')),
      network: 'base',
      amount: undefined,
      maxAmountRequired: '1000',
    },
    'allow',
  ],
  ['http://alice.test./today/', option(ALICE), 'allow'],
  ['http://alice.test/today', option(THIEF), 'deny wallet_mismatch'],
  [
    'http://alice.test/today',
    option(SOLANA_WALLET.toLowerCase(), { network: 'solana', asset: USDC[SOLANA] }),
    'deny wallet_mismatch',
  ],
  ['http://alice.test/today', option(ALICE, { maxAmountRequired: '1000000' }), 'deny price_higher'],
  ['https://alice.test/today', option(ALICE), 'allow'],
  ['http://alice.test/city/lima', option(ALICE, { amount: '5000' }), 'allow'],
  ['http://alice.test/city/lima', option(ALICE, { amount: '5001' }), 'deny price_higher'],
  ['http://alice.test/old', option(ALICE), 'deny endpoint_failing'],
  ['http://alice.test/tool?x=1&name=a', option(ALICE, { amount: '9000' }), 'deny price_higher'],
  ['http://alice.test/tool', option(ALICE, { amount: '9000' }), 'caution endpoint_ambiguous'],
  ['http://alice.test/unlisted', option(ALICE), 'unknown endpoint_unknown'],
  ['http://alice.test:8080/today', option(ALICE), 'unknown endpoint_unknown'],
  ['http://alice.test@nobody.test/today', option(walletOf('00')), 'unknown service_unknown'],
  ['http://nobody.test/today', option(ALICE), 'unknown service_unknown wallet_borrowed'],
  ['http://borrower.test/pay', option(ALICE), 'caution wallet_borrowed'],
  ['http://rain.test/now', option(walletOf('c4')), 'deny wallet_changed wallet_not_listed'],
  ['http://rain.test/now', null, 'deny wallet_changed wallet_not_listed'],
  ['http://rain.test/now', option(walletOf('c3')), 'deny wallet_mismatch'],
  ['http://rain.test/unlisted', option(walletOf('c4')), 'unknown endpoint_unknown wallet_new'],
  ['http://polygon.test/pay', option(walletOf('d2'), POLYGON), 'deny wallet_changed wallet_not_listed'],
  ['http://moved.test/new', option(walletOf('b3'), POLYGON), 'caution wallet_new'],
  ['http://rotating.test/pay', option(walletOf('f9')), 'caution wallet_rotates'],
  ['http://mislisted.test/pay', option(walletOf('91')), 'caution wallet_not_listed'],
  ['http://mislisted.test/pay', option(walletOf('92')), 'deny wallet_mismatch'],
  ['http://shared.hosting.test/@ann/shop/pay', option(walletOf('81')), 'allow'],
  [
    'http://shared.hosting.test/@ann/shop/pay',
    option(walletOf('82')),
    'deny wallet_mismatch wallet_borrowed',
  ],
  ['http://shared.hosting.test/@eve/shop/pay', option(walletOf('00')), 'unknown service_unknown'],
])('judges %s (case %#)', async (url, quote, expected) => {
  expect(await outcome(url, quote)).toBe(expected)
})

it("lets no stranger's listing spoil a route, or lend the host a wallet", async () => {
  expect(await outcome('http://alice.test/today?city=paris', option(ALICE))).toBe('allow')
  expect(await outcome('http://alice.test/go', option(THIEF))).toBe('caution terms_relayed')
  for (const path of ['today?city=paris', 'tip', 'unlisted'])
    expect(await outcome(`http://alice.test/${path}`, option(THIEF))).toMatch(/^deny wallet_mismatch/)
})

it('lets no later spelling of a route spoil it, or wipe its past', async () => {
  const dear = option(BOB, { amount: '5000' })
  for (const path of [':any', 'city/:name'])
    expect((await checked(`http://bob.test/${path}`)).terms).toMatchObject([{ amount: '1000' }])
  expect(await outcome('http://bob.test/city/lima', dear)).toBe('allow')
  expect(await outcome('http://bob.test/city/oslo', dear)).toBe('allow')
  for (const quote of [dear, null])
    expect(await outcome('http://bob.test/unlisted', quote)).toBe('unknown endpoint_unknown')
  expect(await outcome('http://swapped.test/pay', option(walletOf('62')))).toBe('deny wallet_changed')
})

it('offers alternatives that pass the same check and policy', async () => {
  const offered = async (policy) =>
    (await checked('http://alice.test/today', option(THIEF), policy)).alternatives.map(({ id }) => id).sort()
  const alike = await site.call('GET /api/v1/services/alice.test/alternatives')
  expect(alike.data.map(({ id }) => id).sort()).toEqual(['forecast.test', 'rain.test', 'weather.test'])
  expect(await offered()).toEqual(['forecast.test', 'weather.test'])
  expect(await offered({ maxPrice: '0.01' })).toEqual(['forecast.test'])
  expect(await offered({ networks: ['solana'] })).toEqual([])
  expect(await offered({ minTier: 'reliable' })).toEqual([])
})

it('counts age by the clock', async () => {
  const then = now
  now = new Date(then.getTime() + 8 * DAY_MS)
  expect(await outcome('http://alice.test/today', option(ALICE))).toBe('caution evidence_stale')
  now = then
})

describe('an owner', () => {
  it('clears a new wallet, which its holder alone cannot', async () => {
    const holder = await site.owner('moved.test', MOVED)
    await site.owner('moved.test')
    expect(await outcome('http://moved.test/pay', option(MOVED))).toMatch(/^deny wallet_changed/)
    await site.db.proof.updateMany({
      where: { subject: 'moved.test', kind: 'domain' },
      data: { accountId: holder.id },
    })
    expect(await outcome('http://moved.test/pay', option(MOVED))).toBe('allow')
  })

  it('retires a route at once, and is heard beside what it answers', async () => {
    const as = await site.owner('alice.test')
    const idOf = async (path) => (await checked(`http://alice.test/${path}`)).endpoint.id
    const send = async (route, body) =>
      expect((await site.call(route, { as, body })).status).toBeLessThan(300)
    await send(`PUT /api/v1/endpoints/${await idOf('spare')}/retirement`, { note: 'Gone for good' })
    expect(await outcome('http://alice.test/spare', option(ALICE))).toBe('deny endpoint_retired')

    const subject = 'alice.test'
    const target = `probe:${await idOf('old')}:4`
    await send('POST /api/v1/replies', { subject, target: 'rating', text: 'We are new.' })
    await send('POST /api/v1/replies', { subject, target, text: 'Our disk was full.' })
    await send('POST /api/v1/cases', { subject, target, statement: 'It answered everyone else that night.' })
    const [old, today] = [await checked('http://alice.test/old'), await checked('http://alice.test/today')]
    expect(old.replies.map(({ text }) => text).sort()).toEqual(['Our disk was full.', 'We are new.'])
    expect(old.cases).toMatchObject([{ target, state: 'open' }])
    expect(today).toMatchObject({ replies: [{ text: 'We are new.' }], cases: [] })
  })
})

it('takes a URL and a policy by GET', async () => {
  const get = (query) => site.call(`GET /api/v1/check?url=http://alice.test/today&${query}`)
  expect((await get('maxPrice=0.001&networks=base,solana&minUptime=1&minTier=')).data.decision).toBe('allow')
  expect((await get('maxPrice=0.000999')).data.reasons[0].code).toBe('policy_price')
  for (const query of ['maxprice=1', 'maxprice=', 'maxPrice=1&maxPrice=2', 'minUptime=most'])
    expect(await get(query)).toMatchObject({ status: 400, code: 'invalid_input' })
})

it('refuses bad input, and survives odd input', async () => {
  const url = 'http://alice.test/today'
  expect(await post({ url, policy: { maxPrise: '1' } })).toMatchObject({
    status: 422,
    detail: expect.stringMatching(/maxPrise/),
  })
  expect((await post({ url, quote: { ...option(ALICE), extra: 'x'.repeat(300_000) } })).status).toBe(413)
  expect(await outcome('http://alice.test/a\0b\ud800%00%zz\\_%', option(ALICE))).toBe(
    'unknown endpoint_unknown',
  )
  const loose = { ...option(ALICE), amount: 1000 }
  expect(await outcome(url, loose, { maxPrice: 0.001, minTier: null })).toBe('allow')
  expect(await outcome(url, null, null)).toBe(await outcome(url))
  expect(await outcome(`${url}?q=${'x'.repeat(8000)}`, option(ALICE))).toBe('allow')
})
