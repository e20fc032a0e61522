import { describe, expect, it } from 'vitest'
import { freshDatabase } from '@/test/database'
import { nightOf } from '@/test/database-world'
import { isRunDue, nightsToSimulate } from './schedule'

const PUBLISHED = { publishedAt: new Date() }
const OPEN = { isOpen: true }

async function withRun(night, state) {
  const { db } = await freshDatabase()
  if (state)
    await db.run.create({ data: { asOf: nightOf(night), backdated: false, driver: 'process', ...state } })
  return db
}

describe('a run is due', () => {
  it('from 03:30 UTC on the day after the last', async () => {
    const db = await withRun(0, PUBLISHED)
    expect(await isRunDue(db, new Date('2026-01-02T03:29:59Z'))).toBe(false)
    expect(await isRunDue(db, new Date('2026-01-02T03:30:00Z'))).toBe(true)
  })

  it('when one by hand was cut short after it, for as long as that can be resumed', async () => {
    const db = await withRun(0, PUBLISHED)
    await db.run.create({ data: { asOf: nightOf(0.1), backdated: false, driver: 'process', ...OPEN } })
    expect([await isRunDue(db, nightOf(0.2)), await isRunDue(db, nightOf(0.7))]).toEqual([true, false])
  })

  it.each([
    ['there has been none', null],
    ["tonight's is unfinished", OPEN],
  ])('when %s', async (_, state) => {
    expect(await isRunDue(await withRun(0, state), nightOf(0.1))).toBe(true)
  })
})

describe('the nights to simulate', () => {
  it.each([
    ['are all of them at first', null, null, [7, 8, 9]],
    ['follow the last run', 7, PUBLISHED, [8, 9]],
    ['include an interrupted one', 8, OPEN, [8, 9]],
    ['go no further back after a long pause', 0, PUBLISHED, [7, 8, 9]],
    ['are none after a run by hand today', 9.1, PUBLISHED, []],
  ])('%s', async (_, night, state, expected) => {
    expect(await nightsToSimulate(await withRun(night, state), nightOf(9.5), 3)).toEqual(
      expected.map(nightOf),
    )
  })
})
