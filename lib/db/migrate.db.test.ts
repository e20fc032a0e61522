import { readdir } from 'node:fs/promises'
import { describe, expect, it } from 'vitest'
import { emptyDatabase, freshDatabase } from '@/test/database'
import { schemaDiff } from '@/tools/schema-diff'
import { MIGRATIONS, prepareDatabase } from './migrate'

const names = (await readdir(MIGRATIONS)).filter((name) => /^\d/.test(name)).sort()

async function applied(db) {
  const rows = await db.$queryRaw`SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1`
  return rows.map(({ name }) => name)
}

describe('the migrations', () => {
  it('build exactly what schema.prisma describes', async () => {
    const { url } = await freshDatabase()
    expect(await schemaDiff(url)).toBeNull()
  })
})

describe('preparing a database', () => {
  it('applies each migration once, however many start at once', async () => {
    const { url, db } = await emptyDatabase()
    await Promise.all([1, 2, 3].map(() => prepareDatabase(url, 'sandbox')))
    await prepareDatabase(url, 'sandbox')
    expect(await applied(db)).toEqual(names)
    expect(await db.instance.findMany()).toMatchObject([{ mode: 'sandbox' }])
  })

  it('lets only one mode win when both start at once', async () => {
    const { url } = await emptyDatabase()
    const starts = await Promise.allSettled([prepareDatabase(url, 'sandbox'), prepareDatabase(url, 'live')])
    expect(starts.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  })

  it.each([
    ['sandbox', 'live', 'Leave out --live'],
    ['live', 'sandbox', 'Add --live'],
  ])('refuses %s data in %s mode, and says what to do', async (held, asked, advice) => {
    const { url } = await freshDatabase(held)
    await expect(prepareDatabase(url, asked)).rejects.toThrow(new RegExp(`holds ${held} data.*${advice}`))
  })

  it('refuses a migration that has changed since it was applied', async () => {
    const { url, db } = await freshDatabase()
    await db.$executeRaw`UPDATE _prisma_migrations SET checksum = 'other' WHERE migration_name = ${names[0]}`
    await expect(prepareDatabase(url, 'sandbox')).rejects.toThrow(`${names[0]} has changed`)
  })

  it('refuses a database that a later release has migrated', async () => {
    const { url, db } = await freshDatabase()
    await db.$executeRaw`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', 'x', '9999_later', now())`
    await expect(prepareDatabase(url, 'sandbox')).rejects.toThrow('9999_later, which this release lacks')
  })

  it('leaves nothing of a migration that fails halfway', async () => {
    const { url, db } = await emptyDatabase()
    await db.$executeRaw`CREATE TABLE probes (theirs int)`
    await expect(prepareDatabase(url, 'sandbox')).rejects.toThrow(`${names[0]} failed, and changed nothing`)
    expect(await applied(db)).toEqual([])
    expect(await db.$queryRaw`SELECT to_regclass('runs')::text AS runs`).toEqual([{ runs: null }])
  })
})
