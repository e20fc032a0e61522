import { describe, expect, it } from 'vitest'
import { submit } from '@/lib/submissions/submit'
import { openNight, sweepNight } from '@/test/database-sweeps'
import { bazaarItem, nightOf, PAYMENT_REQUIRED, paidSite, World } from '@/test/database-world'
import { probeShard } from './shards'

const CARD = {
  name: 'Shop',
  protocolVersion: '0.3.0',
  url: 'http://shop.test/a2a',
  skills: [{ id: 'sell', name: 'Sell' }],
}

/** A paid host with these answers at these paths. The test may change them. */
async function shopWith(files, env = {}) {
  const world = await World.create(env)
  world.sites['shop.test'] = (asked) => files[asked.url.pathname] ?? paidSite(asked)
  world.list('http://shop.test/paid')
  return world
}

const advertising = () => ({
  '/.well-known/agent-card.json': { json: CARD },
  '/a2a': { json: { jsonrpc: '2.0', id: 1, error: { code: -32001, message: 'Task not found' } } },
  '/.well-known/x402': { json: { resources: ['/paid/more', 'http://rival.test/paid'] } },
})

const submitAs = (world, url, method = 'GET') =>
  submit(world.context(), { url, protocol: 'x402', method }, { sender: 'stranger', now: nightOf(0) })

describe("a host's well-known files", () => {
  it('add its agent and its own routes, which are probed the same night', async () => {
    const world = await shopWith(advertising())
    await world.run()
    expect(await world.reasons()).toEqual({
      'http://shop.test/paid': ['ok'],
      'http://shop.test/': ['ok'],
      'http://shop.test/paid/more': ['ok'],
    })
    expect((await world.service('shop.test')).evidence.protocols).toEqual(['a2a', 'x402'])
  })

  it('are asked for, and their absence is no failure', async () => {
    const world = await shopWith({})
    await world.run()
    expect(world.askedOf('shop.test').map(({ pathname }) => pathname)).toEqual([
      '/robots.txt',
      '/.well-known/agent-card.json',
      '/.well-known/agent.json',
      '/.well-known/x402',
      '/paid',
    ])
    expect(await world.reasons()).toEqual({ 'http://shop.test/paid': ['ok'] })
  })

  it('stay listed through a server error, and go when the host removes them', async () => {
    const files = advertising()
    const world = await shopWith(files)
    const listedAfter = async (status) => {
      if (status) files['/.well-known/agent-card.json'] = files['/.well-known/x402'] = { status }
      await world.run()
      return (await world.listedKeys('well-known')).length
    }
    expect([await listedAfter(), await listedAfter(500), await listedAfter(404)]).toEqual([2, 2, 0])
  })

  it('cannot keep the host in the index', async () => {
    const world = await shopWith(advertising())
    world.list('http://other.test/paid')
    await world.run()
    world.items.shift()
    world.asked.length = 0
    await world.run()
    expect(await world.listedKeys('well-known')).toEqual([])
    expect(world.askedOf('shop.test')).toEqual([])
    expect(await world.service('shop.test')).toBeUndefined()
  })

  it('are not sought at a port that a stranger listed first', async () => {
    const world = await shopWith(advertising())
    world.sites['shop.test:8080'] = () => undefined
    await submitAs(world, 'http://shop.test:8080/')
    await world.run()
    expect(await world.listedKeys('well-known')).toHaveLength(2)
  })

  it('are sought at the new port when the host moves', async () => {
    const world = await shopWith(advertising())
    await world.run()
    world.items = []
    world.list('http://shop.test:8080/paid')
    await world.runNights(2)
    expect(await world.listedKeys('well-known')).toEqual([])
  })
})

describe("a host's nightly budget", () => {
  it('keeps asking the routes that confirm, while the rest take turns', async () => {
    const world = await World.create({ ASSAY_HOST_BUDGET: '3' })
    const paths = ['/gone/1', '/gone/2', '/paid', '/gone/3', '/gone/4', '/gone/5']
    world.list(...paths.map((path) => `http://shop.test${path}`))
    const nights = []
    for (const _ of [1, 2, 3]) {
      world.asked.length = 0
      await world.run()
      nights.push(paths.filter((path) => world.asked.some(({ url }) => url.pathname === path)))
    }
    expect(nights).toEqual([
      ['/gone/1', '/gone/2', '/gone/3'],
      ['/paid', '/gone/4', '/gone/5'],
      ['/gone/1', '/gone/2', '/paid'],
    ])
    expect((await world.reasons())['http://shop.test/gone/3']).toEqual([
      'not_found',
      'host_budget',
      'host_budget',
    ])
    expect(await world.db.probe.count()).toBe(18)
  })
})

describe('robots.txt', () => {
  it('keeps a blocked host in the index, unprobed and counted', async () => {
    const world = await shopWith({ '/robots.txt': { text: 'User-agent: *\nDisallow: /' } })
    world.sites['half.test'] = (asked) =>
      asked.url.pathname === '/robots.txt' ? { text: 'User-agent: *\nDisallow: /paid/a' } : paidSite(asked)
    world.list('http://half.test/paid/a', 'http://half.test/paid/b')
    const { summary } = await world.run()

    expect(world.askedOf('shop.test').map(({ pathname }) => pathname)).toEqual(['/robots.txt'])
    expect(summary).toMatchObject({
      services: 2,
      robotsBlockedHosts: 1,
      verdicts: { disallowed: 2, confirmed: 1 },
    })
    expect(await world.service('shop.test')).toMatchObject({ tier: 'unrated', uptime: { counted: 0 } })
  })
})

describe("a stranger's bogus listing", () => {
  it.each([
    ['works', () => PAYMENT_REQUIRED],
    ['sometimes rate-limits us', (night) => (night === 0 ? PAYMENT_REQUIRED : { status: 429 })],
    ['needs input that we lack', () => ({ status: 400 })],
    ['asks for a login', () => ({ status: 401 })],
  ])('changes no figure of a service that %s', async (_, answerOn) => {
    const world = await World.create()
    let night = 0
    for (const host of ['victim.test', 'twin.test']) {
      world.sites[host] = ({ url }) => (url.pathname === '/paid' ? answerOn(night) : undefined)
      world.list(`http://${host}/paid`)
    }
    await submitAs(world, 'http://victim.test/bogus')
    for (; night < 3; night++) await world.run()

    const figuresOf = async (id) => {
      const { tier, rank, trust, uptime } = await world.service(id)
      return { tier, rank, trust, uptime }
    }
    expect((await world.reasons())['http://victim.test/bogus']).toEqual(Array(3).fill('not_found'))
    expect(await figuresOf('victim.test')).toEqual(await figuresOf('twin.test'))
  })

  it('leaves no failures waiting for a service that launches later', async () => {
    const world = await World.create()
    world.sites['shop.test'] = paidSite
    await submitAs(world, 'http://shop.test/bogus')
    await world.runNights(2)
    expect((await world.service('shop.test')).uptime).toEqual({ confirmed: 0, counted: 2 })
    world.list('http://shop.test/paid')
    await world.run()
    expect((await world.service('shop.test')).uptime).toEqual({ confirmed: 1, counted: 1 })
  })

  it('does not choose the method for a route that a source lists later', async () => {
    const world = await World.create()
    world.sites['shop.test'] = (asked) => (asked.method === 'POST' ? paidSite(asked) : undefined)
    await submitAs(world, 'http://shop.test/paid', 'GET')
    world.list('http://shop.test/paid')
    await world.run()
    expect(await world.reasons()).toEqual({ 'http://shop.test/paid': ['ok'] })
  })
})

it('stores nothing of a host whose tool list our database refused, and visits it again', async () => {
  const tools = [{ name: 'sell', inputSchema: {} }]
  const result = { supportedVersions: ['2026-07-28'], capabilities: { tools: {} }, tools }
  const world = await World.create()
  world.sites['shop.test'] = ({ body }) =>
    body ? { json: { jsonrpc: '2.0', id: JSON.parse(body).id, result } } : undefined
  world.items.push(bazaarItem('http://shop.test/mcp', { type: 'mcp' }))
  const run = await openNight(world)
  await sweepNight(world, run)
  const visit = () => probeShard(world.context(), run, 0, () => {})

  await world.db.$executeRaw`ALTER TABLE contents ADD CONSTRAINT no_room CHECK (false)`
  await expect(visit()).rejects.toThrow('no_room')
  await world.db.$executeRaw`ALTER TABLE contents DROP CONSTRAINT no_room`
  await visit()
  expect(await world.reasons()).toEqual({ 'http://shop.test/mcp': ['ok'] })
  expect(await world.db.content.count()).toBe(1)
})
