import { describe, expect, it } from 'vitest'
import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { freshDatabase } from '@/test/database'
import { nightOf } from '@/test/database-world'
import { heartbeat, IN_PROCESS, openRun, RunRefused } from './lease'

const START = nightOf(0)
const after = (ms) => new Date(START.getTime() + ms)
const open = (db, driver, now = START, at = null) => openRun(db, { at, driver, now })

describe('opening a run', () => {
  it('lets one of several drivers through', async () => {
    const { db } = await freshDatabase()
    const tries = await Promise.allSettled([1, 2, 3, 4].map((id) => open(db, `inngest:${id}`)))
    expect(tries.filter(({ reason }) => reason instanceof RunRefused)).toHaveLength(3)
    expect(await db.run.count()).toBe(1)
  })

  it('gives a driver its own run again when its step is retried', async () => {
    const { db } = await freshDatabase()
    const run = await open(db, 'inngest:1')
    expect(await open(db, 'inngest:1', after(MINUTE_MS))).toEqual(run)
  })

  it("takes over from Inngest only after a long silence, and stops Inngest's workers", async () => {
    const { db } = await freshDatabase()
    const first = await open(db, 'inngest:1')
    await expect(open(db, IN_PROCESS, after(44 * MINUTE_MS))).rejects.toThrow('still under way')

    const second = await open(db, IN_PROCESS, after(46 * MINUTE_MS))
    expect(second).toMatchObject({ id: first.id, asOf: START })
    await expect(heartbeat(db, first)).rejects.toThrow('taken over')
    await heartbeat(db, second)
  })

  it('takes over at once from a process that has died', async () => {
    const { db } = await freshDatabase()
    const { id } = await open(db, IN_PROCESS)
    expect(await open(db, 'inngest:1', after(1))).toMatchObject({ id })
  })

  it('gives up a run that was interrupted too long ago, and stops its workers', async () => {
    const { db } = await freshDatabase()
    const stale = await open(db, 'inngest:1')
    expect(await open(db, 'inngest:2', after(13 * HOUR_MS))).toMatchObject({ asOf: after(13 * HOUR_MS) })
    expect(await db.run.findUnique({ where: { id: stale.id } })).toMatchObject({
      isOpen: null,
      publishedAt: null,
    })
    await expect(heartbeat(db, stale)).rejects.toThrow(RunRefused)
  })

  it('marks a run as backdated when it is finished later by naming its time', async () => {
    const { db } = await freshDatabase()
    const { id } = await open(db, IN_PROCESS)
    await open(db, IN_PROCESS, nightOf(9), START)
    expect(await db.run.findMany()).toMatchObject([{ id, backdated: true }])
  })

  it('leaves an interrupted run resumable when a time before it is refused', async () => {
    const { db } = await freshDatabase()
    await open(db, IN_PROCESS)
    await expect(open(db, IN_PROCESS, after(1), nightOf(-1))).rejects.toThrow('must follow the last one')
    expect(await db.run.findMany()).toMatchObject([{ isOpen: true }])
  })
})
