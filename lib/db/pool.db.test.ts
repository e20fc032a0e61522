import { describe, expect, it, onTestFinished } from 'vitest'
import { Halt } from '@/lib/core/verdicts'
import { freshDatabase } from '@/test/database'
import { openConnection } from './client'
import { lookUp } from './look-up'
import { isDatabaseAway } from './outage'

const { url, db } = await freshDatabase()

/** Ends the session of whatever `work` is doing, once that waits for the table. */
async function cutShort(work) {
  const admin = await openConnection(url)
  onTestFinished(() => admin.end())
  await admin.query('BEGIN; LOCK TABLE instance')
  const outcome = Promise.resolve(work()).catch((error) => error)
  const end = `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE relation = 'instance'::regclass AND NOT granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
  await expect.poll(async () => (await admin.query(end)).rowCount, { timeout: 20_000 }).toBe(1)
  await admin.query('ROLLBACK')
  return outcome
}

describe('a lost connection', () => {
  it('is hidden from a read', async () => {
    expect(await cutShort(() => db.instance.findMany())).toMatchObject([{ mode: 'sandbox' }])
  })

  it('is hidden from lookups, of which some had been answered', async () => {
    const both = () => Promise.all([lookUp(db)`SELECT 1 AS one`, lookUp(db)`SELECT mode FROM instance`])
    expect(await cutShort(both)).toEqual([[{ one: 1 }], [{ mode: 'sandbox' }]])
  })

  it.each([
    ['a write', () => db.instance.updateMany({ data: { groupingVersion: 99 } })],
    [
      'a write within a read',
      () => db.$queryRaw`WITH set AS (UPDATE instance SET grouping_version = 99) SELECT 1`,
    ],
    ['a transaction', () => db.$transaction((tx) => tx.instance.findMany())],
  ])('fails %s, which is not repeated', async (_, work) => {
    expect(isDatabaseAway(await cutShort(work))).toBe(true)
    expect(await db.instance.count({ where: { groupingVersion: 99 } })).toBe(0)
  })

  it('costs the pool none of its places', async () => {
    const endItself = (tx) => tx.$executeRaw`SELECT pg_terminate_backend(pg_backend_pid())`
    for (const work of [endItself, (tx) => endItself(tx).catch(() => {})])
      for (let count = 0; count < 11; count++)
        expect(isDatabaseAway(await db.$transaction(work).catch((error) => error))).toBe(true)
    expect(await db.instance.count()).toBe(1)
  })

  it("is not confused with a wrong statement, or with a stranger's words", async () => {
    expect(isDatabaseAway(await db.$queryRaw`SELECT 1 / 0`.catch((error) => error))).toBe(false)
    for (const words of [
      'Connection terminated',
      'terminating connection',
      'Server has closed the connection',
    ]) {
      const errors = [
        new Halt('server_error', words),
        new Error(`The node said: ${words}`),
        await db.$queryRaw`SELECT ${words}::text::int`.catch((error) => error),
        await db.run.count({ where: { id: words } }).catch((error) => error),
        await Promise.resolve(words)
          .then(BigInt)
          .catch((error) => error),
      ]
      expect(errors.map(({ message }) => message)).toEqual(errors.map(() => expect.stringContaining(words)))
      expect(errors.filter(isDatabaseAway)).toEqual([])
    }
  })
})
