// Two `assay start` with nothing else: they share an embedded database, the schedule and the duties.

import { beforeAll, expect, it } from 'vitest'
import { addDays, latestNight } from '@/lib/core/time'
import { keepClearOfNightlyRun } from '../time-of-day'
import { childrenOf, stillAlive } from './processes'
import { Scene } from './scene'

beforeAll(() => keepClearOfNightlyRun(3))

it('makes a missed night once, starts its database again after kill -9, and leaves it to the last to stop', async () => {
  const scene = await Scene.open(addDays(latestNight(new Date()), -1))
  const { postgres } = scene
  const hold = await postgres.hold('ledger_heads', '')
  const env = { DATABASE_URL: '', ASSAY_SANDBOX_NIGHTS: '1' }
  const [first, second] = [await scene.start([], env), await scene.start([], env)]

  await scene.survive(
    async (meanwhile) => {
      await hold.reached
      await second.printed(/Another run is under way/)
      await Promise.all([meanwhile(), meanwhile()])
      await scene.expectDutiesDoneOnce()

      const killed = await postgres.pid()
      const backends = childrenOf(killed)
      process.kill(killed, 'SIGKILL')
      await expect.poll(() => stillAlive(backends)).toEqual([])
      await hold.release()
      meanwhile()
      await first.printed(/Simulated night 1 of 1/)
    },
    { wasLongOutage: true },
  )

  const pids = [...childrenOf(first.pid), ...childrenOf(second.pid), await postgres.pid()]
  expect((await first.interrupt()).status).toBe(0)
  expect(await postgres.pid()).toBe(pids.at(-1))
  expect((await second.interrupt()).status).toBe(0)
  await expect.poll(() => stillAlive(pids)).toEqual([])
})
