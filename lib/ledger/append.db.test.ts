import { describe, expect, test } from 'vitest'
import { openDatabase, Prisma } from '@/lib/db/client'
import { eventOf } from '@/lib/scoring/reputation/events'
import { cleanUpLater } from '@/test/clean-up'
import { freshDatabase } from '@/test/database'
import { enrolled, fact, NOW, SUBJECT } from '@/test/statements'
import { holdLedger, onceKey } from './append'
import { readEvents, readHead, selectEntries } from './read'
import { entryHash } from './rows'

const draft = (id) => ({ ...fact({ id: String(id) }), once: onceKey(id) })
const write = (db, drafts) => holdLedger(db, ({ append }) => append(drafts, NOW))
const everything = (db) => selectEntries(db, Prisma.sql`true`)

test('writers on two pools make one chain, in which what they all send lands once', async () => {
  const { db, url } = await freshDatabase()
  const other = openDatabase(url)
  cleanUpLater(() => other.$disconnect())
  await Promise.all(
    Array.from({ length: 30 }, (_, index) =>
      write(index % 2 ? db : other, [draft(index), draft('shared'), draft(index)]),
    ),
  )

  const entries = await everything(db)
  expect(entries.map(({ seq }) => seq)).toEqual(Array.from({ length: 31 }, (_, index) => index + 1))
  for (const [index, entry] of entries.entries()) {
    expect(entry.prev_hash).toBe(entries[index - 1]?.entry_hash ?? 'genesis')
    expect(entry.entry_hash).toBe(entryHash(entry, entry.prev_hash))
  }
})

test('a writer that fails leaves nothing', async () => {
  const { db } = await freshDatabase()
  const failing = holdLedger(db, async ({ append }) => {
    await append([draft(1)], NOW)
    throw new Error('later')
  })
  await expect(failing).rejects.toThrow('later')
  expect(await readHead(db)).toEqual({ seq: 0, entry_hash: 'genesis' })
})

test('events read back as they were written, those too long for the index among them', async () => {
  const { db } = await freshDatabase()
  const capabilities = Array.from({ length: 100 }, (_, index) => onceKey(index).repeat(5))
  const entries = await write(db, [draft(1), { ...enrolled({ capabilities }), once: 'long' }, draft(2)])
  expect(await readEvents(db, SUBJECT, { seq: 3, at: NOW })).toEqual(entries.map(eventOf))
  expect(await readEvents(db, SUBJECT, { seq: 1, at: NOW })).toHaveLength(1)
})

describe('the database refuses', () => {
  const copy = (seq, previous) => `
    INSERT INTO ledger SELECT ${seq}, at, action, subject, capability, detail, ${previous}, 'h', 'other', event,
      party, ended_at, is_scored FROM ledger WHERE seq = 2`

  test.each([
    ['an update', "UPDATE ledger SET subject = 'other.example'", /append-only/],
    ['a delete', 'DELETE FROM ledger WHERE seq = 2', /append-only/],
    ['a truncation', 'TRUNCATE ledger', /append-only/],
    ['a fork', copy(3, 'prev_hash'), /must follow/],
    ['a gap', copy(4, 'entry_hash'), /must follow/],
    ['a second beginning', copy(0, "'genesis'"), /must follow/],
  ])('%s', async (_, sql, refusal) => {
    const { db } = await freshDatabase()
    const entries = await write(db, [draft(1), draft(2)])
    await expect(db.$executeRawUnsafe(sql)).rejects.toThrow(refusal)
    expect(await everything(db)).toEqual(entries)
  })
})
