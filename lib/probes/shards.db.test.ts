import { describe, expect, it } from 'vitest'
import { openNight, sweepNight } from '@/test/database-sweeps'
import { World } from '@/test/database-world'
import { storeProbes } from './records'
import { closeShard, planShards, probeShard } from './shards'

async function planned(...urls) {
  const world = await World.create()
  world.list(...urls)
  const run = await openNight(world)
  await sweepNight(world, run)
  return { world, run, probe: (shard = 0) => probeShard(world.context(), run, shard, () => {}) }
}

describe('a shard', () => {
  it('asks nobody again when it is repeated', async () => {
    const { world, probe } = await planned('http://a.test/paid', 'http://b.test/paid')
    await probe()
    world.asked.length = 0
    await probe()
    expect(world.asked).toEqual([])
    expect(await world.reasons()).toEqual({ 'http://a.test/paid': ['ok'], 'http://b.test/paid': ['ok'] })
  })

  it('doubles nothing when two workers probe it at once', async () => {
    const { world, probe } = await planned('http://a.test/paid', 'http://b.test/paid')
    await Promise.all([probe(), probe()])
    expect(await world.db.probe.count()).toBe(2)
  })

  it('is planned once, and counted down as it closes', async () => {
    const urls = ['a', 'b'].flatMap((host) =>
      Array.from({ length: 60 }, (_, n) => `http://${host}.test/paid/${n}`),
    )
    const { world, run, probe } = await planned(...urls)
    expect(await planShards(world.db, run)).toBe(2)
    const left = []
    for (const shard of [0, 0, 1]) left.push(await closeShard(world.db, run, shard))
    expect(left).toEqual([1, 1, 0])
    await probe()
    expect(await world.db.probe.count()).toBe(0)
  })
})

describe('evidence', () => {
  it('cannot be changed, deleted or doubled', async () => {
    const { world, probe } = await planned('http://a.test/paid')
    await probe()
    for (const sql of [
      "UPDATE probes SET verdict = 'down'",
      'DELETE FROM probes',
      'TRUNCATE probes',
      'TRUNCATE endpoints CASCADE',
      "UPDATE observations SET body = '{}'",
      'DELETE FROM observations',
      'TRUNCATE observations CASCADE',
    ])
      await expect(world.db.$executeRawUnsafe(sql), sql).rejects.toThrow('append-only')
    await expect(world.db.$executeRaw`INSERT INTO probes SELECT * FROM probes`).rejects.toThrow('probes_pkey')
    expect(await world.db.probe.findMany()).toMatchObject([{ verdict: 'confirmed', status: 402 }])
  })

  it('holds what a host serves once, however many nights it stays the same', async () => {
    const world = await World.create()
    world.list('http://a.test/paid')
    await world.runNights(2)
    expect([await world.db.probe.count(), await world.db.observation.count()]).toEqual([2, 1])
  })

  describe('of one host', () => {
    const result = {
      verdict: 'down',
      reason: 'timeout',
      detail: '',
      excerpt: '',
      curl: '',
      warnings: [],
      observation: null,
    }

    it('is stored even when a probe failed to clean some text', async () => {
      const { world, run } = await planned('http://a.test/paid')
      const dirty = { ...result, curl: 'a\0', observation: { name: '\ud800' } }
      await storeProbes(world.db, run, [{ endpointId: 1, at: new Date(), result: dirty }])
      expect(await world.db.probe.findMany({ include: { observation: true } })).toMatchObject([
        { curl: 'a\uFFFD', observation: { body: { name: '\uFFFD' } } },
      ])
    })

    it('is stored whole or not at all', async () => {
      const { world, run } = await planned('http://a.test/paid')
      const probed = [...Array(5000).fill(1), 999].map((endpointId) => ({
        endpointId,
        at: new Date(),
        result,
      }))
      await expect(storeProbes(world.db, run, probed)).rejects.toThrow('foreign key')
      expect(await world.db.probe.count()).toBe(0)
    })
  })
})
