import { describe, expect, it } from 'vitest'
import { sweepNight } from '@/test/database-sweeps'
import { World } from '@/test/database-world'

const HOST = 'acp.virtuals.test'

/** A list that gives two agents to a page, whatever is asked. `change` may alter a page's answer. */
async function listOf(count, change = (_page, json) => ({ json })) {
  const world = await World.create({ ASSAY_SOURCES: 'virtuals' })
  world.items = Array.from({ length: count }, (_, n) => ({ id: n + 1, name: `Agent ${n + 1}` }))
  world.change = change
  world.sites[HOST] = ({ url }) => {
    const page = Number(url.searchParams.get('pagination[page]'))
    const data = world.items.slice(page * 2 - 2, page * 2)
    return world.change(page, {
      data,
      meta: { pagination: { page, pageSize: 2, total: world.items.length } },
    })
  }
  return world
}

describe('sweeping Virtuals', () => {
  it('lists every agent, malformed ones too, and delists one that has gone', async () => {
    const world = await listOf(4)
    world.items.push(null, { name: 'No id\0' })
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', pages: 3 }])
    expect(world.askedOf(HOST)[0].searchParams.get('sort')).toBe('id:asc')
    expect(await world.listedKeys()).toHaveLength(6)

    world.items.shift()
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 1 }])
    expect(await world.listedKeys()).not.toContain('1')
  })

  it('delists nothing when a sweep fails, ends early or goes round', async () => {
    const world = await listOf(6)
    await sweepNight(world)
    const faults = [
      ['failed', 'no list of agents', () => ({ json: { error: {} } })],
      ['partial', 'no list of agents', (page, json) => ({ json: page === 2 ? {} : json })],
      [
        'partial',
        '2 of the 6',
        (page, json) => ({ json: page === 1 ? json : { data: [], meta: { pagination: { total: 0 } } } }),
      ],
      ['partial', 'repeats a page', (_, json) => ({ json: { ...json, data: world.items.slice(0, 2) } })],
    ]
    for (const [status, problem, change] of faults) {
      world.change = change
      expect(await sweepNight(world)).toMatchObject([{ status, problem: expect.stringContaining(problem) }])
    }
    expect(await world.listedKeys()).toHaveLength(6)
  })

  it('keeps an agent that a shift of the list hid', async () => {
    const world = await listOf(6)
    await sweepNight(world)
    world.change = (page, json) => {
      if (page === 1 && world.items.length === 6) world.items.shift()
      return { json }
    }
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 0 }])
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', delisted: 1 }])
    expect(await world.listedKeys()).toEqual(['2', '3', '4', '5', '6'])
  })

  it('reads to an empty page when there is no total, and waits for a second miss', async () => {
    const world = await listOf(3, (_, { data }) => ({ json: { data } }))
    expect(await sweepNight(world)).toMatchObject([{ status: 'ok', pages: 3 }])
    world.items.pop()
    expect(await sweepNight(world)).toMatchObject([{ delisted: 0 }])
    expect(await sweepNight(world)).toMatchObject([{ delisted: 1 }])
  })

  it('probes only what is plainly MCP or A2A, and calls no service failing on its word', async () => {
    const world = await listOf(0)
    world.sites['rest.test'] = world.sites['guess.test'] = () => ({ json: { price: 1 } })
    world.items = [
      { id: 1, resources: [{ url: 'http://rest.test/prices' }] },
      { id: 2, resources: [{ url: 'http://guess.test/mcp' }] },
    ]
    await world.runNights(3)
    expect(world.askedOf('rest.test')).toEqual([])
    const { services, endpoints } = await world.published()
    expect(endpoints).toMatchObject([{ url: 'http://guess.test/mcp', verdict: 'invalid' }])
    expect(services).toMatchObject([{ id: 'guess.test', tier: 'unrated' }])
  })
})
