import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { MAX_BAZAARS } from '@/lib/core/config'
import { HOUR_MS } from '@/lib/core/time'
import { MAX_PAGES } from '@/lib/ingest/endless'
import { packShards } from '@/lib/probes/shards'
import { SERVICES_PER_BATCH } from '@/lib/ratings/rate-batch'
import { findAbandonedRun } from '@/lib/runs/lease'
import { BATCHES_PER_STEP, PAGES_PER_STEP } from '@/lib/runs/pipeline'
import { InngestStub } from '@/test/database-inngest'
import { openNight } from '@/test/database-sweeps'
import { World } from '@/test/database-world'
import { createClient } from './client'
import { askToResume, EVENTS_PER_SEND } from './functions'

const CRON = { name: 'inngest/scheduled.timer', data: { cron: 'TZ=UTC 30 3 * * *' } }

/** Two shards: a host of 100 routes, and two small hosts. */
async function twoShards() {
  const world = await World.create()
  world.list(...Array.from({ length: 100 }, (_, index) => `http://large.test/paid/${index}`))
  world.list('http://small.test/paid', 'http://empty.test/gone')
  return world
}

/** Gives every domain the same age. */
function withRegistry(world) {
  const events = [{ eventAction: 'registration', eventDate: '2020-01-01T00:00:00Z' }]
  world.config.sources.push('rdap')
  world.sites['data.iana.test'] = () => ({ json: { services: [[['test'], ['http://nic.test/']]] } })
  world.sites['nic.test'] = ({ url }) => ({ json: { ldhName: url.pathname.split('/').at(-1), events } })
  return world
}

async function fannedOut(world) {
  const inngest = await InngestStub.create(world.context())
  await inngest.run('nightly-run', CRON)
  return { inngest, shards: inngest.eventsNamed('assay/shard.planned') }
}

async function publish(inngest) {
  const announced = inngest.eventsNamed('assay/run.probed')
  expect(announced).toHaveLength(1)
  await inngest.run('rate-and-publish', announced[0])
}

const failureOf = (event) => ({
  name: 'inngest/function.failed',
  data: { function_id: 'assay-probe-shard', run_id: '1', error: { name: 'Error', message: 'lost' }, event },
})

describe('a run on Inngest', () => {
  it('publishes what a run in one process does', async () => {
    // Latency scores, and no two runs would measure the same.
    const stopwatch = vi.spyOn(performance, 'now').mockReturnValue(0)
    onTestFinished(() => stopwatch.mockRestore())
    const [world, alone] = [withRegistry(await twoShards()), withRegistry(await twoShards())]
    const { inngest, shards } = await fannedOut(world)
    await inngest.run('probe-shard', shards[1])
    expect(inngest.eventsNamed('assay/run.probed')).toEqual([])
    await inngest.run('probe-shard', shards[0])
    await publish(inngest)

    const data = await world.published()
    await alone.run({ at: new Date(data.run.asOf) })
    expect(data.run.backdated).toBe(false)
    expect(data.sources).toContainEqual(expect.objectContaining({ id: 'rdap', status: 'ok' }))
    // Each bureau signs with its own key, at its own time.
    const expected = await alone.published()
    expect({ ...data, manifest: expected.manifest, run: { ...data.run, backdated: true } }).toEqual(expected)
  })

  it('doubles nothing when every shard is delivered twice', async () => {
    const world = await twoShards()
    const { inngest, shards } = await fannedOut(world)
    await Promise.all([...shards, ...shards].map((shard) => inngest.run('probe-shard', shard)))
    await publish(inngest)
    expect(await world.db.probe.count()).toBe(102)
  })

  it('goes on without a shard that failed for good, and blames none of its hosts', async () => {
    const world = await twoShards()
    const { inngest, shards } = await fannedOut(world)
    await inngest.run('probe-shard', shards[1])
    await inngest.run('probe-shard-failure', failureOf(shards[0]))
    await publish(inngest)
    expect(await world.service('small.test')).toMatchObject({ tier: 'live' })
    expect(await world.service('large.test')).toMatchObject({ tier: 'unrated', uptime: { counted: 0 } })
  })

  it('publishes when there is nothing to probe', async () => {
    const world = await World.create()
    await publish((await fannedOut(world)).inngest)
    expect((await world.published()).services).toEqual([])
  })

  it('is refused, with no retry, while another is under way', async () => {
    const { inngest } = await fannedOut(await twoShards())
    await expect(inngest.run('nightly-run', CRON)).rejects.toMatchObject({
      message: expect.stringContaining('still under way'),
      willRetry: false,
    })
  })

  it('is resumed after a silence, and the earlier events then do nothing', async () => {
    const world = await twoShards()
    const { inngest, shards: earlier } = await fannedOut(world)
    expect(await findAbandonedRun(world.db, new Date())).toBeNull()
    await world.db.run.updateMany({ data: { heartbeatAt: new Date(Date.now() - HOUR_MS) } })
    for (const _ of ['one process', 'another'])
      await askToResume(createClient(), await findAbandonedRun(world.db, new Date()))
    const requests = inngest.eventsNamed('assay/run.requested')
    expect(requests).toHaveLength(1)
    await inngest.run('nightly-run', requests[0])

    await expect(inngest.run('probe-shard', earlier[0])).rejects.toMatchObject({ willRetry: false })
    await expect(inngest.run('probe-shard-failure', failureOf(earlier[0]))).rejects.toThrow('taken over')
    expect(await world.db.probe.count()).toBe(0)

    for (const shard of inngest.eventsNamed('assay/shard.planned').slice(2))
      await inngest.run('probe-shard', shard)
    await publish(inngest)
    expect([await world.db.run.count(), await world.db.probe.count()]).toEqual([1, 102])
  })
})

describe("Inngest's limits, at 400,000 endpoints and 50,000 services", () => {
  // Hosts of 51 endpoints pack worst: one to a shard.
  const hosts = Array.from({ length: Math.ceil(400_000 / 51) }, (_, index) => ({
    host: `${index}`,
    endpoints: 51,
  }))
  const mostShards = packShards(hosts).length

  it('leave room for the most feeds, pages and shards', async () => {
    const world = await World.create()
    await openNight(world, new Date())
    await world.db.run.updateMany({ data: { shardCount: mostShards } })
    const inngest = await InngestStub.create(world.context())
    const { steps: withOneSweepStep } = await inngest.run('nightly-run', CRON)

    expect(inngest.eventsNamed('assay/shard.planned')).toHaveLength(mostShards)
    expect(EVENTS_PER_SEND).toBeLessThanOrEqual(5000)
    expect(Math.max(...inngest.sends.map(({ bytes }) => bytes))).toBeLessThan(256 * 1024)
    const sweepSteps = (MAX_BAZAARS + 1) * Math.ceil(MAX_PAGES / PAGES_PER_STEP)
    expect(withOneSweepStep - 1 + sweepSteps).toBeLessThanOrEqual(1000)
  })

  it('leave room to rate every endpoint as a service of its own', () => {
    const batches = Math.ceil(400_000 / SERVICES_PER_BATCH) + 1
    expect(Math.ceil(batches / BATCHES_PER_STEP) + 1).toBeLessThanOrEqual(1000)
  })
})
