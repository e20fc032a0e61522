import { createHash, randomUUID } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type pg from 'pg'
import type { Mode } from '@/lib/core/config'
import { AssayError, messageOf } from '@/lib/core/errors'
import { LOCKS, openConnection } from './client'

export const MIGRATIONS = fileURLToPath(new URL('../../prisma/migrations', import.meta.url))

// Prisma's own ledger, so that its command line reads what we apply. Its engine is not in npm, so we do without.
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`

async function applyMigrations(connection: pg.Client): Promise<void> {
  await connection.query(LEDGER)
  const { rows } = await connection.query<{ migration_name: string; checksum: string }>(
    'SELECT migration_name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  )
  const applied = new Map(rows.map((row) => [row.migration_name, row.checksum]))
  const entries = await readdir(MIGRATIONS, { withFileTypes: true })
  const names = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
  const unknown = [...applied.keys()].find((name) => !names.includes(name))
  if (unknown)
    throw new AssayError(
      `The database has migration ${unknown}, which this release lacks. Upgrade Assay, or use another database.`,
    )

  for (const name of names) {
    const sql = await readFile(join(MIGRATIONS, name, 'migration.sql'), 'utf8')
    const checksum = createHash('sha256').update(sql).digest('hex')
    if (applied.get(name) === checksum) continue
    if (applied.has(name)) throw new AssayError(`Migration ${name} has changed since it was applied.`)
    try {
      await connection.query('BEGIN')
      await connection.query(sql)
      await connection.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      )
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
