import { expect, it, vi } from 'vitest'
import { keptForRun } from './kept'

const run = (id, time = id) => ({ id, asOf: new Date(time) })

it('loads once for each run of each database, keeps two runs, and keeps no failure', async () => {
  const load = vi.fn(async (_, { id }) => ({ id })).mockRejectedValueOnce(new Error('away'))
  const [kept, db] = [keptForRun('test values', load), {}]
  await expect(kept(db, run(1))).rejects.toThrow('away')

  const first = await kept(db, run(1))
  expect(await kept({}, run(1))).not.toBe(first)
  expect(await kept(db, run(1, 5))).not.toBe(first)
  expect(await kept(db, run(1))).toBe(first)
  const second = await kept(db, run(2))
  await kept(db, run(3))
  expect(await kept(db, run(2))).toBe(second)
  expect(await kept(db, run(1))).not.toBe(first)
})
