import type pg from 'pg'
import type { Mode } from '@/lib/core/config'
import { AssayError, messageOf } from '@/lib/core/errors'
import { LOCKS, openConnection } from './client'
import { appliedMigrations, applyMigration, createMigrationLedger, readMigrations } from './migrations'

export { MIGRATIONS } from './migrations'

async function applyMigrations(connection: pg.Client): Promise<void> {
  await createMigrationLedger(connection)
  const applied = new Map((await appliedMigrations(connection)).map(({ name, checksum }) => [name, checksum]))
  const migrations = await readMigrations()
  const unknown = [...applied.keys()].find((name) => !migrations.some((known) => known.name === name))
  if (unknown)
    throw new AssayError(
      `The database has migration ${unknown}, which this release lacks. Upgrade Assay, or use another database.`,
    )

  for (const migration of migrations) {
    const { name, checksum } = migration
    if (applied.get(name) === checksum) continue
    if (applied.has(name)) throw new AssayError(`Migration ${name} has changed since it was applied.`)
    try {
      await connection.query('BEGIN')
      await applyMigration(connection, migration)
      await connection.query('COMMIT')
    } catch (cause) {
      throw new AssayError(`Migration ${name} failed, and changed nothing: ${messageOf(cause)}`, { cause })
    }
  }
}

async function stampMode(connection: pg.Client, mode: Mode): Promise<void> {
  await connection.query('INSERT INTO instance (mode) VALUES ($1) ON CONFLICT DO NOTHING', [mode])
  const stamped = (await connection.query<{ mode: Mode }>('SELECT mode FROM instance')).rows[0]?.mode
  if (stamped === mode) return
  throw new AssayError(
    `This database holds ${stamped} data and cannot be used in ${mode} mode. ` +
      `${stamped === 'live' ? 'Add --live' : 'Leave out --live and ASSAY_MODE'}, or choose another ASSAY_DATA_DIR or DATABASE_URL.`,
  )
}

/** Brings a database up to date, and refuses one that belongs to the other mode. Safe for two starters at once. */
export async function prepareDatabase(url: string, mode: Mode): Promise<void> {
  const connection = await openConnection(url)
  try {
    await connection.query('SELECT pg_advisory_lock($1)', [LOCKS.migration])
    await applyMigrations(connection)
    await stampMode(connection, mode)
  } finally {
    await connection.end()
  }
}
