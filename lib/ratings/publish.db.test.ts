import { describe, expect, it } from 'vitest'
import { listSnapshotFiles } from '@/lib/queries/snapshots'
import { probe } from '@/lib/runs/pipeline'
import { openNight, sweepNight } from '@/test/database-sweeps'
import { nightOf, World } from '@/test/database-world'
import { publishRun } from './publish'
import { rateBatch, SERVICES_PER_BATCH } from './rate-batch'

async function rated() {
  const world = await World.create()
  world.list('http://a.test/paid', 'http://b.test/paid', 'http://c.test/gone')
  const run = await openNight(world)
  await sweepNight(world, run)
  await probe(world.context(), run, 0)
  await rateBatch(world.db, run)
  return { world, db: world.db, publish: () => publishRun(world.db, run, world.config) }
}

describe('publishing', () => {
  it('ranks by tier and score, with equals sharing a rank', async () => {
    const { world, publish } = await rated()
    await publish()
    expect((await world.published()).services).toMatchObject([
      { id: 'a.test', tier: 'live', rank: 1 },
      { id: 'b.test', tier: 'live', rank: 1 },
      { id: 'c.test', tier: 'unrated', rank: 3 },
    ])
  })

  it('shows nothing when it fails at the last moment, and can be tried again', async () => {
    const { world, db, publish } = await rated()
    await db.$executeRaw`ALTER TABLE runs ADD CONSTRAINT crash CHECK (published_at IS NULL)`
    await expect(publish()).rejects.toThrow('crash')
    expect(await db.snapshotPiece.count()).toBe(0)
    expect(await db.snapshotManifest.count()).toBe(0)
    expect(await db.serviceRating.count({ where: { rank: { not: null } } })).toBe(0)

    await db.$executeRaw`ALTER TABLE runs DROP CONSTRAINT crash`
    await publish()
    expect((await world.published()).services).toHaveLength(3)
  })

  it('happens once, however often it is asked for', async () => {
    const { db, publish } = await rated()
    const [one, other] = await Promise.all([publish(), publish()])
    const state = () => Promise.all([db.run.findMany(), db.snapshotPiece.findMany()])
    const before = await state()
    expect([other, await publish()]).toEqual([one, one])
    expect(await state()).toEqual(before)
  })

  it('is refused for a run that was given up, which leaves no parts', async () => {
    const { world, db, publish } = await rated()
    expect(await db.snapshotPartPiece.count()).toBe(1)
    await openNight(world)
    expect(await db.snapshotPartPiece.count()).toBe(0)
    await expect(publish()).rejects.toThrow()
    expect(await db.snapshotPiece.count()).toBe(0)
  })

  it('keeps two runs of ratings, the files of 30 days or 7 runs, and all the evidence', async () => {
    const world = await World.create()
    world.list('http://a.test/paid')
    const tables = [
      'serviceRating',
      'endpointRating',
      'snapshotPiece',
      'snapshotPartPiece',
      'snapshotManifest',
      'probe',
    ]
    const runsIn = async (table) => (await world.db[table].groupBy({ by: ['runId'] })).length
    for (const night of [0, 1, 2, 3, 4, 5, 6, 30]) await world.run({ at: nightOf(night) })
    expect(await Promise.all(tables.map(runsIn))).toEqual([2, 2, 8, 8, 8, 8])
    await world.run({ at: nightOf(100) })
    expect(await Promise.all(tables.map(runsIn))).toEqual([2, 2, 7, 7, 9, 9])
    expect(await listSnapshotFiles(world.db, 2)).toEqual([])
  })
})

describe('rating in batches', () => {
  it('reaches every service once, after a failure and with two workers, and joins into one data.json', async () => {
    const world = await World.create()
    const count = 4 * SERVICES_PER_BATCH + 1
    world.list(...Array.from({ length: count }, (_, index) => `http://host-${index}.test/paid`))
    const run = await openNight(world)
    await sweepNight(world, run)
    // In order it falls in the third batch, so the fourth has been rated and must not be stored.
    await world.db
      .$executeRaw`ALTER TABLE endpoint_ratings ADD CONSTRAINT crash CHECK (service_id <> 'host-600.test')`
    await expect(rateBatch(world.db, run)).rejects.toThrow('crash')
    expect(await world.db.serviceRating.count()).toBe(2 * SERVICES_PER_BATCH)
    await world.db.$executeRaw`ALTER TABLE endpoint_ratings DROP CONSTRAINT crash`

    const work = async () => {
      while ((await rateBatch(world.db, run)) > 0);
    }
    await Promise.all([work(), work()])
    await publishRun(world.db, run, world.config)

    const { run: head, services, endpoints } = await world.published()
    expect(head.asOf).toBe(nightOf(0).toISOString())
    expect([new Set(services.map(({ id }) => id)).size, services.length, endpoints.length]).toEqual([
      count,
      count,
      count,
    ])
    expect(endpoints[0]).toMatchObject({ verdict: null, uptime: { confirmed: 0, counted: 0 } })
  })
})
