import { expect, it } from 'vitest'
import { STAGE_IDS } from '@/lib/core/run'
import { addDays, HOUR_MS } from '@/lib/core/time'
import { loadQueues } from '@/lib/queries/operator-queues'
import { findRunRecord, listFailures, listRunRecords } from '@/lib/queries/operator-runs'
import { loadStatus } from '@/lib/queries/operator-status'
import { loadStorage } from '@/lib/queries/operator-storage'
import { openRun } from '@/lib/runs/lease'
import { InngestStub } from '@/test/database-inngest'
import { BAZAAR, nightOf, World } from '@/test/database-world'
import { recordsIn, watchLog } from '@/test/logs'
import { asDuty } from './duties'
import { RECORDS_KEPT, recordBeginning } from './runs'
import { loadSourceOutcomes } from './sources'
import { inStage, noteProgress } from './stages'

const STAGES = STAGE_IDS.filter((id) => id !== 'lookups')

async function smallWorld() {
  const world = await World.create()
  world.list('http://one.test/paid')
  return world
}

async function failuresOf({ db }) {
  return (await listFailures(db, { offset: 0, limit: 50 })).failures
}

/** Makes writes to a table fail, until what it gives is called. */
async function breakTable({ db }, table) {
  await db.$executeRawUnsafe(`ALTER TABLE ${table} ADD CONSTRAINT broken CHECK (false) NOT VALID`)
  return () => db.$executeRawUnsafe(`ALTER TABLE ${table} DROP CONSTRAINT broken`)
}

it('follows a run that fails, is resumed and is published without a source', async () => {
  const world = await smallWorld()
  const { db, config } = world
  const lines = watchLog('json')
  world.sites[BAZAAR] = () => ({ status: 404 })
  const mend = await breakTable(world, 'ledger_heads')
  await expect(world.run({ at: nightOf(0) })).rejects.toThrow('broken')
  const { openRun: open } = await loadStatus(db, new Date())
  expect(open.state).toBe('interrupted')
  expect(open.stages.at(-1)).toMatchObject({
    id: 'record',
    state: 'stopped',
    problem: expect.stringContaining('broken'),
  })

  await mend()
  const during = []
  await world.run({ at: nightOf(0), onOpen: async () => void during.push(await loadStatus(db, new Date())) })
  expect(during).toMatchObject([{ openRun: { state: 'running' } }])
  const { state, stages } = await findRunRecord(db, 1, new Date())
  expect(state).toBe('published')
  expect(stages.map(({ id, state, attempts }) => [id, state, attempts])).toEqual(
    STAGES.filter((id) => id !== 'probe').map((id) => [id, 'done', id === 'record' ? 2 : 1]),
  )
  expect(stages.every(({ workedMs, startedAt, endedAt }) => workedMs > 0 && endedAt >= startedAt)).toBe(true)
  expect(await failuresOf(world)).toMatchObject([
    { kind: 'resumed', subject: 'record', count: 1 },
    { kind: 'stage', subject: 'record', count: 1 },
  ])
  expect(await loadSourceOutcomes(db, [1])).toMatchObject([
    { source: 'bazaar', status: 'failed', problem: expect.stringContaining('404') },
  ])
  expect(recordsIn(lines).filter(({ event }) => !event.startsWith('stage.'))).toMatchObject([
    { event: 'run.began', run: 1 },
    { event: 'step.failed', level: 'warn', stage: 'record' },
    { event: 'run.began' },
    { event: 'run.resumed', stage: 'record' },
    { event: 'source.failed', source: 'bazaar' },
    { event: 'run.published', durationMs: expect.any(Number) },
  ])

  const later = (hours) => loadStatus(db, new Date(nightOf(0).getTime() + hours * HOUR_MS))
  const failingSources = [{ id: 'bazaar', status: 'failed' }]
  expect(await later(1)).toMatchObject({ isStale: false, dueAt: nightOf(1), openRun: null, failingSources })
  expect(await later(37)).toMatchObject({ isStale: true, dueAt: nightOf(1) })
  expect(await loadQueues(db, new Date())).toMatchObject({ audits: { count: 0 }, refunds: { amount: '0' } })
  expect((await loadStorage(db, config)).tables[0].bytes).toBeGreaterThan(0)
})

it('records the same stages on Inngest, with a shard that was given up and a retention that failed', async () => {
  const world = await smallWorld()
  const inngest = await InngestStub.create(world.context())
  await inngest.run('nightly-run', { name: 'assay/run.requested', data: {} })
  const [event] = inngest.eventsNamed('assay/shard.planned')
  const mend = await breakTable(world, 'probes')
  for (const _ of [1, 2]) await expect(inngest.run('probe-shard', event)).rejects.toThrow('broken')
  await mend()
  const data = {
    function_id: 'assay-probe-shard',
    run_id: '1',
    error: { name: 'Error', message: 'lost' },
    event,
  }
  for (const _ of [1, 2]) await inngest.run('probe-shard-failure', { name: 'inngest/function.failed', data })
  await world.db.$executeRawUnsafe('DROP TABLE expired_transfers CASCADE')
  await inngest.run('rate-and-publish', inngest.eventsNamed('assay/run.probed')[0])

  const { state, stages } = await findRunRecord(world.db, 1, new Date())
  expect([state, stages.map(({ id }) => id)]).toEqual(['published', STAGES])
  expect(stages[1]).toMatchObject({ state: 'done', remaining: 0 })
  expect(await failuresOf(world)).toMatchObject([
    { kind: 'stage', subject: 'retention' },
    { kind: 'shard', subject: '0', problem: 'lost', count: 1 },
    { kind: 'stage', subject: 'probe', count: 2 },
  ])
  expect((await loadStatus(world.db, new Date())).lostShards).toBe(1)
})

it('notes a step that was killed, ignores a worker that was replaced, and keeps its records bounded', async () => {
  const world = await World.create()
  const { db } = world
  const open = (driver, hours) =>
    openRun(db, { at: null, driver, now: new Date(Date.now() + hours * HOUR_MS) })
  const first = await open('inngest:a', 0)
  // What a killed worker leaves.
  await db.runStage.create({
    data: { runId: 1, stage: 'rate', step: 'rate 0', startedAt: new Date(), activeAt: new Date() },
  })
  await inStage(db, first, 'rate', 'rate 0', async () =>
    noteProgress(db, first, 'rate', { progress: 'far\0' }),
  )
  expect((await loadStatus(db, addDays(new Date(), 1))).isStale).toBe(true)

  const old = (index) => new Date(Date.now() - HOUR_MS - index)
  const data = Array.from({ length: RECORDS_KEPT.failures + 5 }, (_, index) => ({
    ...{
      runId: 0,
      kind: 'duty',
      subject: String(index),
      problem: '',
      firstAt: old(index),
      lastAt: old(index),
    },
  }))
  await db.failure.createMany({ data })
  const second = await open('inngest:b', 13)
  for (const _ of [1, 2]) await recordBeginning(db, second)
  await expect(
    inStage(db, first, 'publish', 'publish', () => Promise.reject(new Error('late'))),
  ).rejects.toThrow('late')

  expect((await listRunRecords(db, 2, new Date())).runs).toMatchObject([
    { state: 'given_up', stages: [{ id: 'rate', state: 'stopped', attempts: 2, progress: 'far' }] },
  ])
  expect((await failuresOf(world))[0]).toMatchObject({
    kind: 'given_up',
    runId: 1,
    subject: 'rate',
    count: 1,
  })
  expect(await db.failure.count()).toBe(RECORDS_KEPT.failures)
})

it('counts a duty that keeps failing, and fails no work for a record that cannot be written', async () => {
  const world = await smallWorld()
  const { db } = world
  const failing = asDuty(db, 'Sending', () => Promise.reject(new Error('to postgres://a:secret@db')))
  for (const _ of [1, 2, 3]) await expect(failing()).rejects.toThrow('secret')
  expect((await loadStatus(db, new Date())).failingDuties).toEqual(['Sending'])
  await asDuty(db, 'Sending', async () => {})()
  expect(await failuresOf(world)).toMatchObject([
    { count: 3, problem: 'to postgres://[hidden]@db', endedAt: expect.any(Date) },
  ])
  expect((await loadStatus(db, new Date())).failingDuties).toEqual([])

  await db.$executeRawUnsafe('DROP TABLE run_stages, failures')
  expect((await world.run()).summary.services).toBe(1)
})
