import { expect, it } from 'vitest'
import { freshDatabase } from '@/test/database'
import { lookUp } from './look-up'
import { currentState } from './state'

const { db } = await freshDatabase()

it('gives each of many askers its own rows, in order, by a few statements', async () => {
  const at = new Date('2026-01-01T03:30:00.123Z')
  const ask = (count) => lookUp(db)`
    SELECT number, ${`'${count}"`} AS text, ${at} AS at, statement_timestamp() AS sent
    FROM generate_series(1, ${count}) AS number WHERE number <> ALL (${[2]}::int[]) ORDER BY number DESC`
  const answers = await Promise.all(Array.from({ length: 100 }, (_, count) => ask(count)))

  expect(answers[0]).toEqual([])
  expect(answers[3]).toMatchObject([{ number: 3, text: `'3"` }, { number: 1 }])
  expect(answers.slice(1).every(([{ text }], index) => text === `'${index + 1}"`)).toBe(true)
  expect(new Date(answers[1][0].at)).toEqual(at)
  expect(new Set(answers.flat().map(({ sent }) => sent)).size).toBeLessThanOrEqual(2)
})

it('sends lookups of several kinds down one connection, in a transaction too', async () => {
  const ask = (queries) =>
    Promise.all([
      lookUp(queries)`SELECT ${1} AS number, pg_backend_pid() AS pid`,
      lookUp(queries)`SELECT ${'two'} AS text, pg_backend_pid() AS pid`,
      lookUp(queries)`SELECT ${3} AS number, pg_backend_pid() AS pid`,
    ])
  for (const answers of [await ask(db), await db.$transaction(ask)]) {
    const [[{ pid }]] = answers
    expect(answers).toEqual([[{ number: 1, pid }], [{ text: 'two', pid }], [{ number: 3, pid }]])
  }
})

it('fails only the asker whose value PostgreSQL refuses', async () => {
  const answers = await Promise.allSettled(['a', '\0', 'b'].map((text) => lookUp(db)`SELECT ${text} AS text`))
  expect(answers).toMatchObject([
    { value: [{ text: 'a' }] },
    { status: 'rejected' },
    { value: [{ text: 'b' }] },
  ])
})

it('names another state once a write has been committed', async () => {
  const during = await db.$transaction(async (tx) => {
    await tx.serviceAlias.create({ data: { id: 'old.test', serviceId: 'new.test' } })
    return currentState(db)
  })
  expect(await currentState(db)).not.toBe(during)
})
