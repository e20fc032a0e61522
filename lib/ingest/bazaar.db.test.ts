import { describe, expect, it } from 'vitest'
import { openNight, sweepNight, sweepOnePage } from '@/test/database-sweeps'
import { BAZAAR, bazaarItem, bazaarSite, nightOf, World } from '@/test/database-world'

const route = (index) => `http://shop.test/paid/${index}`
const routes = (count) => Array.from({ length: count }, (_, index) => bazaarItem(route(index)))
const offsetOf = (url) => Number(url.searchParams.get('offset'))
const offsetsAsked = (world) => world.askedOf(BAZAAR).map(offsetOf)

/** A world whose Bazaar of `count` routes has been swept once. */
async function swept(count) {
  const world = await World.create()
  world.items = routes(count)
  await sweepNight(world)
  return world
}

describe('paging through a Bazaar', () => {
  const all = routes(250)
  const from = (offset, count, limit = count) => ({
    items: all.slice(offset, offset + count),
    pagination: { limit, offset, total: 250 },
  })

  it.each([
    ['pages by the book', (offset) => from(offset, 100), [0, 100, 200]],
    ['caps the limit', (offset) => from(offset, 70), [0, 70, 140, 210]],
    ['rounds the limit up', (offset) => from(offset, 128), [0, 128]],
    ['ignores the limit', (offset) => from(offset, 250, 100), [0]],
    ['echoes a limit that it does not serve', (offset) => from(offset, 100, 104), [0, 100, 200]],
    ['gives short pages', (offset) => from(offset, 90, 100), [0, 90, 180]],
    [
      'has no pagination object',
      (offset) => ({ items: all.slice(offset, offset + 100) }),
      [0, 100, 200, 250],
    ],
    [
      'always says that its total is 0',
      (offset) => ({ ...from(offset, 100), pagination: { total: 0 } }),
      [0, 100, 200, 250],
    ],
    ['rounds the offset down', (offset) => from(offset - (offset % 50), 70), [0, 70, 120, 170, 220]],
  ])('reads every item of one that %s', async (_, pageAt, offsets) => {
    const world = await World.create()
    world.sites[BAZAAR] = ({ url }) => ({ json: pageAt(offsetOf(url)) })
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', problem: null }])
    expect(offsetsAsked(world)).toEqual(offsets)
    expect(await world.listedKeys()).toHaveLength(250)
  })

  it.each([
    ['ignores the offset and says so', () => from(0, 100), 100, /ignores the offset/],
    [
      'ignores the offset but echoes it',
      (offset) => ({ ...from(offset, 100), items: all.slice(0, 100) }),
      100,
      /ignores the offset/,
    ],
    [
      'ignores the offset and has no pagination',
      () => ({ items: all.slice(0, 100) }),
      100,
      /ignores the offset/,
    ],
    ['leaves a page empty', (offset) => from(offset, offset === 100 ? 0 : 100, 100), 150, /150 of the 250/],
    [
      'counts far more than it gives',
      (offset) => ({ ...from(offset, 100), pagination: { total: 1e9 } }),
      250,
      /250 of the 1,000,000,000/,
    ],
    [
      'claims halfway to be empty',
      (offset) => (offset === 0 ? from(0, 100) : { items: [], pagination: { total: 0 } }),
      100,
      /100 of the 250/,
    ],
  ])('keeps what it got, and soon stops, at one that %s', async (_, pageAt, kept, problem) => {
    const world = await World.create()
    world.sites[BAZAAR] = ({ url }) => ({ json: pageAt(offsetOf(url)) })
    expect(await sweepNight(world)).toMatchObject([
      { status: 'partial', problem: expect.stringMatching(problem) },
    ])
    expect(await world.listedKeys()).toHaveLength(kept)
    expect(offsetsAsked(world).length).toBeLessThan(7)
  })

  it('tries a failed page again', async () => {
    const world = await World.create()
    const healthy = bazaarSite(() => all)
    world.sites[BAZAAR] = (asked) => (world.asked.length === 2 ? { status: 503 } : healthy(asked))
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', pages: 3 }])
    expect(offsetsAsked(world)).toEqual([0, 100, 100, 200])
  })

  it('goes on from its stored cursor after being killed', async () => {
    const world = await World.create()
    world.items = all
    const run = await openNight(world)
    await sweepOnePage(world, run)
    await expect(sweepOnePage(world, run, AbortSignal.abort(new Error('killed')))).rejects.toThrow('killed')
    expect(await world.listedKeys()).toHaveLength(100)

    expect(await sweepNight(world, run)).toMatchObject([{ status: 'ok', pages: 3 }])
    expect(offsetsAsked(world)).toEqual([0, 100, 100, 200])
    expect(await world.listedKeys()).toHaveLength(250)
  })

  it('does not sit out a Retry-After once it is told to stop', async () => {
    const world = await World.create()
    const stop = new AbortController()
    world.sites[BAZAAR] = () => {
      stop.abort(new Error('stopped'))
      return { status: 503, headers: { 'retry-after': '60' } }
    }
    await expect(sweepOnePage(world, await openNight(world), stop.signal)).rejects.toThrow('stopped')
    expect(world.asked).toHaveLength(1)
  })
})

describe("a Bazaar's items", () => {
  it('are read in every dialect, with MCP tools keyed by name', async () => {
    const world = await World.create()
    const tool = (toolName) =>
      bazaarItem('http://tools.test/mcp', {
        type: 'mcp',
        extensions: { bazaar: { info: { input: { toolName } } } },
      })
    const v1 = { scheme: 'exact', network: 'base', asset: 'usdc', payTo: 'me', maxAmountRequired: '7' }
    world.items = [
      bazaarItem('http://a.test/v2'),
      { resource: 'http://a.test/v1', x402Version: 1, accepts: [v1] },
      bazaarItem(undefined, { url: 'http://a.test/url' }),
      tool('search'),
      tool('fetch'),
    ]
    await sweepNight(world)

    expect(await world.listedKeys()).toEqual([
      'http://a.test/url',
      'http://a.test/v1',
      'http://a.test/v2',
      'http://tools.test/mcp fetch',
      'http://tools.test/mcp search',
    ])
    expect(await world.db.endpoint.count({ where: { protocol: 'mcp' } })).toBe(1)
    const link = await world.db.listedEndpoint.findFirst({
      where: { endpoint: { href: 'http://a.test/v1' } },
    })
    expect(link.terms.options).toMatchObject([{ network: 'eip155:8453', amount: '7' }])
  })

  it('make one listing when repeated, within a page or across pages', async () => {
    const world = await World.create()
    world.items = [bazaarItem('HTTP://SHOP.test:80/paid/0'), ...routes(120), ...routes(3)]
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok' }])
    expect([await world.db.listing.count(), await world.db.endpoint.count()]).toEqual([120, 120])
  })

  it('are counted and skipped with a reason when they have no usable URL', async () => {
    const world = await World.create()
    const unusable = ['not a url', 'ftp://a.test/', 'http://user:pw@a.test/', 'http://elsewhere.invalid/']
    world.items = [null, 7, [], {}, ...unusable.map((url) => bazaarItem(url))]
    world.list(route(0))
    const { summary } = await world.run()
    expect(summary.sources[0]).toMatchObject({
      status: 'ok',
      listings: 9,
      skipped: { unreadable: 3, no_url: 1, bad_url: 1, not_http: 1, url_credentials: 1, private_host: 1 },
    })
    expect(summary.endpoints).toBe(1)
  })

  it('never spoil their page or the run, whatever text they hold', async () => {
    const world = await World.create()
    const hostile = 'a\0b\ud800c\udfff\\u0000\'"'
    const noise = (length) =>
      Array.from({ length }, (_, index) => String.fromCodePoint(0x4e00 + ((index * 7919) % 20_000))).join('')
    const input = (given) => ({ extensions: { bazaar: { info: { input: { method: 'POST', ...given } } } } })
    world.list(route(0))
    world.items.push(
      bazaarItem(route(1), { description: hostile, serviceName: hostile }),
      bazaarItem(route(2), input({ body: { [hostile]: hostile }, queryParams: { [hostile]: hostile } })),
      bazaarItem(route(3), input({ body: hostile, bodyType: 'text' })),
      bazaarItem(route(hostile)),
      bazaarItem(route('x'.repeat(2000)), { type: 'mcp', ...input({ toolName: noise(500) }) }),
      bazaarItem(hostile),
      bazaarItem(noise(2000)),
      bazaarItem(noise(100_000)),
      'DEEP',
      bazaarItem(route(4), { metadata: 'DEEP' }),
    )
    const deep = '['.repeat(100_000) + ']'.repeat(100_000)
    const page = JSON.stringify({ items: world.items, pagination: { total: world.items.length } })
    world.sites[BAZAAR] = () => ({ text: page.replaceAll('"DEEP"', deep) })

    const { summary } = await world.run()
    expect(summary.sources[0]).toMatchObject({ status: 'ok', listings: world.items.length })
    expect(summary.verdicts.confirmed).toBe(6)
  })

  it('are rewritten when they change, keeping the day first seen', async () => {
    const world = await swept(1)
    world.items = [bazaarItem(route(0), { description: 'New words' })]
    await sweepNight(world)
    expect(await world.db.listing.findMany({ include: { endpoints: true } })).toMatchObject([
      {
        description: 'New words',
        firstSeenAt: nightOf(0),
        lastSeenAt: nightOf(1),
        endpoints: [{ verified: true }],
      },
    ])
  })
})

describe('delisting from a Bazaar', () => {
  it('follows a whole sweep at once, and is undone when the item returns', async () => {
    const world = await swept(150)
    const gone = world.items.pop()
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 1 }])
    expect(await world.listedKeys()).not.toContain(route(149))

    world.items.push(gone)
    await sweepNight(world)
    expect(await world.listedKeys()).toContain(route(149))
    expect(await world.db.listing.count()).toBe(150)
  })

  it.each([
    ['failed', 0, { status: 503, headers: { 'retry-after': '3600' } }],
    ['failed', 0, { json: { error: 'maintenance' } }],
    ['partial', 100, { json: { error: 'maintenance' } }],
    ['partial', 100, { text: '{"items":[' }],
  ])('never follows a %s sweep that broke at offset %i with %j', async (status, breaksAt, answer) => {
    const world = await swept(150)
    const healthy = world.sites[BAZAAR]
    world.sites[BAZAAR] = (asked) => (offsetOf(asked.url) === breaksAt ? answer : healthy(asked))
    for (const _ of [1, 2])
      expect(await sweepNight(world)).toMatchObject([{ status, delisted: 0, problem: expect.any(String) }])
    expect(await world.listedKeys()).toHaveLength(150)
  })

  it.each([
    ['loses an item', (items) => items.shift()],
    ['moves an item to its front', (items) => items.unshift(items.pop())],
  ])('spares what was hidden when the list %s between two pages', async (_, shift) => {
    const world = await swept(150)
    const run = await openNight(world)
    await sweepOnePage(world, run)
    shift(world.items)
    expect(await sweepNight(world, run)).toMatchObject([{ status: 'ok', delisted: 0 }])
    expect(await world.db.listing.count({ where: { missedSweeps: 1 } })).toBe(1)
  })

  it('believes a suddenly empty list only the second time in a row', async () => {
    const world = await swept(10)
    const delisted = []
    for (const count of [0, 10, 0, 0]) {
      world.items = routes(count)
      delisted.push((await sweepNight(world))[0].delisted)
    }
    expect(delisted).toEqual([0, 0, 0, 10])
  })

  it('counts an absence once when two workers read the same page', async () => {
    const world = await swept(10)
    const bothAsked = []
    world.sites[BAZAAR] = () =>
      new Promise((answer) => {
        if (bothAsked.push(answer) === 2)
          for (const each of bothAsked) each({ json: { items: [], total: 0 } })
      })
    const run = await openNight(world)
    await Promise.all([sweepOnePage(world, run), sweepOnePage(world, run)])
    expect(await world.db.listing.count({ where: { missedSweeps: 1, delistedAt: null } })).toBe(10)
  })
})

describe('several facilitators', () => {
  async function twoBazaars() {
    const world = await World.create({ ASSAY_BAZAAR_URLS: `http://${BAZAAR},http://other.test/v2/x402/` })
    world.list(route(0), route(1))
    world.sites['other.test'] = bazaarSite(() => [bazaarItem(route(1)), bazaarItem(route(2))])
    await sweepNight(world)
    return world
  }

  it('share an endpoint, which stays while either lists it', async () => {
    const world = await twoBazaars()
    expect(world.askedOf('other.test')[0].pathname).toBe('/v2/x402/discovery/resources')
    world.items.pop()
    const { summary } = await world.run()
    expect(summary).toMatchObject({ endpoints: 3 })
    expect(summary.sources[0]).toMatchObject({ status: 'ok', listings: 3 })
  })

  it('fail one at a time', async () => {
    const world = await twoBazaars()
    world.sites[BAZAAR] = () => ({ json: {} })
    const { summary } = await world.run()
    expect(summary.sources[0]).toMatchObject({
      status: 'partial',
      listings: 4,
      feeds: [{ status: 'failed' }, { status: 'ok' }],
    })
  })

  it('lose their listings when removed, but not when the source is only switched off', async () => {
    const world = await twoBazaars()
    world.config.sources = []
    await sweepNight(world)
    expect(await world.listedKeys()).toHaveLength(4)

    Object.assign(world.config, { sources: ['bazaar'], bazaarUrls: [`http://${BAZAAR}`] })
    await sweepNight(world)
    expect(await world.listedKeys()).toEqual([route(0), route(1)])
  })
})
