import { describe, expect, it } from 'vitest'
import { openNight, sweepNight, sweepOnePage } from '@/test/database-sweeps'
import { nightOf, REGISTRY, World } from '@/test/database-world'
import { MAX_PAGES } from './endless'

const OFFICIAL = 'io.modelcontextprotocol.registry/official'

function entry(name, { night = -30, path = '/mcp', ...official } = {}) {
  return {
    server: { name, remotes: [{ type: 'streamable-http', url: `http://${name}.test${path}` }] },
    _meta: { [OFFICIAL]: { status: 'active', isLatest: true, updatedAt: nightOf(night), ...official } },
  }
}

/** A registry that gives two rows to a page, and shows deleted ones only among the changes. */
async function registryOf(...rows) {
  const world = await World.create({ ASSAY_SOURCES: 'mcp-registry' })
  world.items = rows
  world.sites[REGISTRY] = ({ url: { searchParams } }) => {
    const since = searchParams.get('updated_since')
    const shown = world.items.filter(({ _meta: { [OFFICIAL]: official } }) =>
      since ? official.updatedAt > new Date(since) : official.status !== 'deleted',
    )
    const end = Number(searchParams.get('cursor')) + 2
    const metadata = end < shown.length ? { nextCursor: String(end) } : {}
    return { json: { servers: shown.slice(end - 2, end), metadata } }
  }
  return world
}

const lastSince = (world) => world.askedOf(REGISTRY).at(-1).searchParams.get('updated_since')
const sweepAt = async (world, at) => (await sweepNight(world, await openNight(world, at)))[0]

describe('sweeping the MCP registry', () => {
  it('reads all of it first, and then only the changes, with an hour to spare', async () => {
    const world = await registryOf(entry('a'), entry('b'), entry('c'))
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', isFull: true, pages: 2 }])
    expect(world.askedOf(REGISTRY)[0].href).toBe(`http://${REGISTRY}/v0.1/servers?limit=100&version=latest`)

    world.items.push(entry('d', { night: 0.5 }))
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', isFull: false, pages: 1, delisted: 0 }])
    expect(lastSince(world)).toBe('2026-01-01T02:30:00.000Z')
    expect(await world.listedKeys()).toEqual(['a', 'b', 'c', 'd'])
  })

  it('reads all of it again each week, even a few seconds early, and delists what vanished', async () => {
    const world = await registryOf(entry('a'), entry('b'), entry('c'))
    await sweepNight(world)
    world.items.pop()
    expect(await sweepAt(world, nightOf(6))).toMatchObject({ isFull: false, delisted: 0 })
    expect(await sweepAt(world, new Date(nightOf(7) - 5000))).toMatchObject({ isFull: true, delisted: 1 })
    expect(await world.listedKeys()).toEqual(['a', 'b'])
  })

  it('delists a deleted server at once, and relists it when it is restored', async () => {
    const world = await registryOf(entry('a'), entry('b'))
    await sweepNight(world)
    world.items[0] = entry('a', { night: 0.5, status: 'deleted' })
    expect(await sweepNight(world)).toMatchObject([{ delisted: 1 }])
    expect(await world.listedKeys()).toEqual(['b'])

    world.items[0] = entry('a', { night: 1.5 })
    await sweepNight(world)
    expect(await world.listedKeys()).toEqual(['a', 'b'])
  })

  it('follows the latest version, whatever happens to older ones', async () => {
    const world = await registryOf(entry('a', { path: '/v1' }))
    await sweepNight(world)
    world.items = [
      entry('a', { night: 0.5, path: '/v2' }),
      entry('a', { night: 0.5, path: '/v1', isLatest: false }),
      entry('a', { night: 0.5, path: '/v0', isLatest: false, status: 'deleted' }),
    ]
    await sweepNight(world)
    const links = await world.db.listedEndpoint.findMany({ include: { endpoint: true, listing: true } })
    expect(links).toMatchObject([{ endpoint: { href: 'http://a.test/v2' }, listing: { delistedAt: null } }])
  })

  it.each([
    ['failed', () => true],
    ['partial', (url) => url.searchParams.has('cursor')],
  ])('asks again for the changes that a %s night missed', async (status, breaks) => {
    const world = await registryOf(entry('a'))
    await sweepNight(world)
    world.items.push(...['b', 'c', 'd'].map((name) => entry(name, { night: 0.5 })))
    const healthy = world.sites[REGISTRY]
    world.sites[REGISTRY] = (asked) => (breaks(asked.url) ? { json: {} } : healthy(asked))
    expect(await sweepNight(world)).toMatchObject([{ status }])

    world.sites[REGISTRY] = healthy
    await sweepNight(world)
    expect(lastSince(world)).toBe('2026-01-01T02:30:00.000Z')
    expect(await world.listedKeys()).toEqual(['a', 'b', 'c', 'd'])
  })

  it('reads all of a registry that was replaced for a night and then put back', async () => {
    const world = await registryOf(entry('a'))
    world.sites['mirror.test'] = () => ({ json: { servers: [] } })
    for (const host of [REGISTRY, 'mirror.test', REGISTRY]) {
      world.config.mcpRegistryUrl = `http://${host}`
      await sweepNight(world)
    }
    expect(await world.listedKeys()).toEqual(['a'])
  })

  it.each([
    ['stands still', () => 'same'],
    ['goes round', (cursor) => String((Number(cursor) + 1) % 3)],
    ['is not text', () => ({ page: 2 })],
    ['cannot be stored', () => 'a\0\ud800'],
  ])('stops, and delists nothing, at a cursor that %s', async (_, after) => {
    const world = await registryOf(entry('a'), entry('b'))
    await sweepNight(world)
    world.sites[REGISTRY] = ({ url }) => ({
      json: { servers: [entry('a')], metadata: { nextCursor: after(url.searchParams.get('cursor')) } },
    })
    const sweep = await sweepAt(world, nightOf(7))
    expect(sweep).toMatchObject({ status: 'partial', problem: 'Its cursor does not advance.' })
    expect(sweep.pages).toBeLessThan(5)
    expect(await world.listedKeys()).toEqual(['a', 'b'])
  })

  it('gives up on a list that never ends', async () => {
    const world = await registryOf()
    world.sites[REGISTRY] = () => ({
      json: { servers: [], metadata: { nextCursor: `${world.asked.length}` } },
    })
    const run = await openNight(world)
    await sweepOnePage(world, run)
    await world.db.sweep.updateMany({ data: { pages: MAX_PAGES - 2 } })
    expect(await sweepNight(world, run)).toMatchObject([{ status: 'partial', pages: MAX_PAGES }])
  })

  it('counts junk rows and packages, with a reason', async () => {
    const world = await registryOf()
    const servers = [null, { server: 3 }, { server: { name: 'local\0', packages: [{}] } }, entry('a')]
    world.sites[REGISTRY] = () => ({ json: { servers } })
    await sweepNight(world)
    const listings = await world.db.listing.findMany({ orderBy: { id: 'asc' } })
    expect(listings.map(({ skipReason }) => skipReason)).toEqual([
      'unreadable',
      'no_url',
      'packages_only',
      null,
    ])
  })
})
