import { afterEach, describe, expect, it } from 'vitest'
import { SHARED_HOSTS } from '@/lib/protocols/service-id'
import { World } from '@/test/database-world'

const original = { ...SHARED_HOSTS }
afterEach(() => void Object.assign(SHARED_HOSTS, original))

function shareHost(pattern) {
  SHARED_HOSTS.version++
  SHARED_HOSTS.tenantPatterns = new Map(pattern ? [['mall.test', pattern]] : [])
}

async function mall() {
  const world = await World.create()
  world.list('http://mall.test/paid/ann/a', 'http://mall.test/paid/bob/a', 'http://mall.test/paid/bob/b')
  await world.run()
  return world
}

async function afterRun(world) {
  await world.run()
  const aliases = await world.db.serviceAlias.findMany()
  return {
    nights: Object.fromEntries(
      (await world.published()).services.map(({ id, uptime }) => [id, uptime.counted]),
    ),
    aliases: Object.fromEntries(aliases.map(({ id, serviceId }) => [id, serviceId])),
  }
}

describe('a change to the list of shared hosts', () => {
  it('splits a host with all its evidence, and leads the old id to the largest tenant', async () => {
    const world = await mall()
    shareHost(/^\/paid\/(\w+)/)
    expect(await afterRun(world)).toEqual({
      nights: { 'mall.test~ann': 2, 'mall.test~bob': 2 },
      aliases: { 'mall.test': 'mall.test~bob' },
    })
  })

  it('merges tenants again, leaving no alias that leads to itself', async () => {
    const world = await mall()
    shareHost(/^\/paid\/(\w+)/)
    await world.run()
    shareHost(null)
    expect(await afterRun(world)).toEqual({
      nights: { 'mall.test': 3 },
      aliases: { 'mall.test~ann': 'mall.test', 'mall.test~bob': 'mall.test' },
    })
  })

  it('keeps the oldest ids working through a second change', async () => {
    const world = await mall()
    shareHost(/^\/paid\/(\w+)/)
    await world.run()
    shareHost(/^\/(paid)\/(\w+)/)
    expect((await afterRun(world)).aliases).toEqual({
      'mall.test': 'mall.test~paid~bob',
      'mall.test~ann': 'mall.test~paid~ann',
      'mall.test~bob': 'mall.test~paid~bob',
    })
  })

  it('leaves a service that keeps some endpoints, and the ids that lead to it, where they are', async () => {
    const world = await mall()
    await world.db.serviceAlias.create({ data: { id: 'mall.test~old', serviceId: 'mall.test' } })
    shareHost(/^\/paid\/(bob)/)
    expect(await afterRun(world)).toEqual({
      nights: { 'mall.test': 2, 'mall.test~bob': 2 },
      aliases: { 'mall.test~old': 'mall.test' },
    })
  })
})
