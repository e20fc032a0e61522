import { describe, expect, it } from 'vitest'
import { sweepNight } from '@/test/database-sweeps'
import { World } from '@/test/database-world'
import { serve } from '@/test/loopback'

const HOST = 'registry.masumi.test'

const entry = (id, more = {}) => ({
  id,
  agentIdentifier: `agent-${id}`,
  name: id,
  status: 'Online',
  apiBaseUrl: `http://${id}.test`,
  ...more,
})
const pageOf = (entries) => ({ json: { status: 'success', data: { entries } } })

/** A registry that gives two entries to a page, beginning with the cursor's own. */
async function registryOf(...entries) {
  const world = await World.create({ ASSAY_SOURCES: 'masumi' })
  world.items = entries
  world.sites[HOST] = ({ body }) => {
    const { cursorId, filter } = JSON.parse(body)
    const shown = world.items.filter(({ status }) => (filter?.status ?? ['Online']).includes(status))
    const start = cursorId ? shown.findIndex(({ id }) => id === cursorId) : 0
    return pageOf(start < 0 ? [] : shown.slice(start, start + 2))
  }
  return world
}

async function listedEndpoints(world) {
  const links = await world.db.listedEndpoint.findMany({
    where: { listing: { delistedAt: null } },
    include: { endpoint: true },
  })
  return links.map(({ endpoint }) => `${endpoint.protocol} ${endpoint.href}`).sort()
}

describe('sweeping Masumi', () => {
  it('lists once the agent that an inclusive cursor repeats, and stops at a page with nothing new', async () => {
    const world = await registryOf(entry('c'), entry('b'), entry('a'))
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', pages: 3 }])
    expect(world.asked.map(({ body }) => JSON.parse(body).cursorId)).toEqual([undefined, 'b', 'a'])
    expect(await world.listedKeys()).toEqual(['agent-a', 'agent-b', 'agent-c'])
  })

  it('lists offline and invalid agents, and delists a deregistered or superseded one at once', async () => {
    const world = await registryOf(
      entry('d'),
      entry('c'),
      entry('b', { status: 'Offline' }),
      entry('a', { status: 'Invalid' }),
    )
    await sweepNight(world)
    expect(await world.listedKeys()).toHaveLength(4)
    world.items[0].status = 'Deregistered'
    world.items[1].supersededByAgentIdentifier = 'agent-e'
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 2 }])
    expect(await world.listedKeys()).toEqual(['agent-a', 'agent-b'])
  })

  it('delists nothing when the cursor is ignored, goes round or is lost', async () => {
    const world = await registryOf(entry('d'), entry('c'), entry('b'), entry('a'))
    await sweepNight(world)
    const [d, c, b] = world.items
    for (const pages of [{ c: [d, c] }, { c: [c, b], b: [b, c] }, { c: [] }]) {
      world.sites[HOST] = ({ body }) => pageOf(pages[JSON.parse(body).cursorId] ?? [d, c])
      expect(await sweepNight(world)).toMatchObject([{ status: 'partial', delisted: 0 }])
    }
  })

  it('says that it needs a key when it has none, and asks nothing', async () => {
    const world = await registryOf(entry('a'))
    await sweepNight(world)
    world.config.masumiKey = null
    world.asked.length = 0
    expect(await sweepNight(world)).toMatchObject([
      { status: 'needs_key', problem: 'It needs a key, and ASSAY_MASUMI_KEY is not set.' },
    ])
    expect(world.asked).toEqual([])
    expect(await world.listedKeys()).toEqual(['agent-a'])
  })

  it('says that its key was refused, without showing it', async () => {
    const { origin, requests } = await serve(({ headers }) => ({
      status: 401,
      body: { error: { message: `Invalid ${headers.token}` } },
    }))
    const world = await World.create({
      ASSAY_SOURCES: 'masumi',
      ASSAY_MASUMI_URL: origin,
      ASSAY_MASUMI_KEY: 'made-up-key',
    })
    const sweeps = await sweepNight(world)
    expect(requests[0]).toMatchObject({
      line: 'POST /api/v1/registry-entry',
      headers: { token: 'made-up-key' },
    })
    expect(sweeps).toMatchObject([
      { status: 'failed', problem: expect.stringContaining('refused the key in ASSAY_MASUMI_KEY') },
    ])
    expect(JSON.stringify(sweeps)).not.toContain('made-up-key')
  })

  it('probes what an entry declares as A2A or x402, and not its own job API', async () => {
    const sources = [
      { chain: 'EVM', resource: 'http://b.test/paid' },
      { chain: 'Cardano', resource: 'http://b.test/escrow' },
    ]
    const world = await registryOf(
      entry('c', { A2A: { agentCardUrl: 'http://c.test/card.json' } }),
      entry('b', { SupportedPaymentSources: sources }),
      entry('a'),
    )
    await sweepNight(world)
    expect(await listedEndpoints(world)).toEqual(['a2a http://c.test/card.json', 'x402 http://b.test/paid'])
    expect(await world.db.listedEndpoint.count({ where: { verified: true } })).toBe(0)
    expect(await world.db.listing.findMany({ where: { skipReason: 'other_protocol' } })).toMatchObject([
      { name: 'a' },
    ])
  })

  it("lists a manifest's routes, keeps them through its outage, and drops them when it is gone", async () => {
    const world = await registryOf(
      entry('a', { apiBaseUrl: null, x402ResourcesUrl: 'http://files.test/a.json' }),
    )
    const resources = [{ resource: 'http://a.test/paid' }, { resource: 'http://a.test/tools', type: 'mcp' }]
    const routes = ['mcp http://a.test/tools', 'x402 http://a.test/paid']
    for (const [answer, expected] of [
      [{ status: 503 }, []],
      [{ json: { resources } }, routes],
      [{ status: 503 }, routes],
      [{ text: '<html>' }, routes],
      [{ status: 404 }, []],
    ]) {
      world.sites['files.test'] = ({ url }) => (url.pathname === '/a.json' ? answer : undefined)
      expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 0 }])
      expect(await listedEndpoints(world)).toEqual(expected)
    }
  })

  it('fetches no manifest that robots.txt forbids', async () => {
    const world = await registryOf(
      entry('a', { apiBaseUrl: null, x402ResourcesUrl: 'http://files.test/a.json' }),
    )
    world.sites['files.test'] = () => ({ text: 'User-agent: *\nDisallow: /' })
    await sweepNight(world)
    expect(world.askedOf('files.test').map(({ pathname }) => pathname)).toEqual(['/robots.txt'])
    expect(await world.db.listing.findMany()).toMatchObject([{ name: 'a', skipReason: 'unreadable' }])
  })
})
