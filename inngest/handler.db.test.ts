import { describe, expect, it } from 'vitest'
import { InngestStub } from '@/test/database-inngest'
import { World } from '@/test/database-world'

async function synced(host) {
  const world = await World.create({ ASSAY_URL: 'http://assay.test', ASSAY_INNGEST_SHARDS: '7' })
  const inngest = await InngestStub.create(world.context())
  const request = new Request(`http://${host}/api/inngest`, { method: 'PUT', headers: { host } })
  expect((await inngest.handler.PUT(request, undefined)).status).toBe(200)
  return inngest.manifests[0]
}

describe('the Inngest handler', () => {
  it('registers a nightly cron, retries, concurrency keys and a failure handler', async () => {
    const steps = { step: { retries: { attempts: 4 } } }
    expect((await synced('assay.test')).functions).toMatchObject([
      {
        id: 'assay-nightly-run',
        triggers: [{ cron: 'TZ=UTC 30 3 * * *' }, { event: 'assay/run.requested' }],
        concurrency: { limit: 1 },
        steps,
      },
      {
        id: 'assay-probe-shard',
        triggers: [{ event: 'assay/shard.planned' }],
        concurrency: [{ limit: 7 }, { key: 'event.data.key', limit: 1 }],
        steps,
      },
      { id: 'assay-probe-shard-failure', triggers: [{ event: 'inngest/function.failed' }] },
      {
        id: 'assay-rate-and-publish',
        triggers: [{ event: 'assay/run.probed' }],
        concurrency: { key: 'event.data.runId', limit: 1 },
        steps,
      },
      { id: 'assay-audit', triggers: [{ event: 'assay/audit.due' }] },
      { id: 'assay-audit-sweep', triggers: [{ cron: 'TZ=UTC */15 * * * *' }] },
    ])
  })

  it('registers its public address, whatever host a stranger names', async () => {
    const manifest = await synced('stranger.test')
    expect(manifest.url).toBe('http://assay.test/api/inngest')
    expect(JSON.stringify(manifest)).not.toContain('stranger.test')
  })

  it.each([
    ['is not signed', null],
    ['is signed with another key', 'cd'.repeat(32)],
  ])('refuses a call that %s', async (_, secret) => {
    const world = await World.create()
    const inngest = await InngestStub.create(world.context())
    const payload = { version: 2, event: { name: 'assay/run.requested', data: {} }, ctx: { run_id: '1' } }
    expect((await inngest.call('nightly-run', payload, secret)).status).toBe(401)
    expect(await world.db.run.count()).toBe(0)
  })
})
