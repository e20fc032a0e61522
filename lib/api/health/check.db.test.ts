import { expect, it, onTestFinished, vi } from 'vitest'
import { VERSION } from '@/lib/core/version'
import { openConnection } from '@/lib/db/client'
import { openRun } from '@/lib/runs/lease'
import { ingest } from '@/lib/runs/pipeline'
import { Site } from '@/test/database-site'
import { checkHealth, HEALTH_WAITS_MS } from './check'

it('is 200 before the first run, tells of an open one, and does not wait for a database that hangs', async () => {
  const site = await Site.open()
  const { db, config } = site.world
  const health = () => site.call('GET /api/health')
  expect(await health()).toMatchObject({
    status: 200,
    asOf: null,
    version: VERSION,
    stale: false,
    run: null,
    failingSources: [],
  })

  const run = await openRun(db, { at: null, driver: 'inngest:1', now: new Date() })
  await ingest(site.world.context(), run, (_, work) => work())
  expect((await health()).run).toMatchObject({ id: run.id, state: 'running', stage: 'ingest' })

  const locker = await openConnection(config.databaseUrl)
  await locker.query('BEGIN; LOCK TABLE runs')
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const hanging = checkHealth(config, db)
  vi.advanceTimersByTime(HEALTH_WAITS_MS)
  vi.useRealTimers()
  await expect(hanging).rejects.toMatchObject({ status: 503, code: 'database_unreachable' })
  await locker.end()
  expect((await health()).status).toBe(200)
})
