import type pg from 'pg'
import { AssayError } from '@/lib/core/errors'
import { listRelations, listSequences, listTables, type Sequence, type Table } from './catalog'
import { LOCKS } from './client'
import { copyIn, withCopying } from './copy'
import { applyMigration, createMigrationLedger, type Migration } from './migrations'

/** What a dump held. Its names are only compared with those of the schema that our own migrations make. */
export interface Load {
  /** Those that the dumped database had, and the rest. */
  migrations: { before: Migration[]; after: Migration[] }
  tables: Table[]
  sequences: Sequence[]
  parts: AsyncIterable<{ table: string; rows: Buffer }>
  /** If it fails, nothing is loaded. */
  beforeCommit(): Promise<void>
}

async function requireEmpty(connection: pg.Client): Promise<void> {
  const relations = await listRelations(connection)
  if (relations.length > 0)
    throw new AssayError(
      'The database is not empty, and restoring replaces nothing. ' +
        'Give a new ASSAY_DATA_DIR, or a DATABASE_URL on which Assay has never started.',
    )
  const { rows } = await connection.query<{ server_encoding: string }>('SHOW server_encoding')
  if (rows[0]?.server_encoding !== 'UTF8') throw new AssayError('The database must be in UTF-8.')
}

/** Those of the schema, with their columns in the dump's order. */
function matchTables(made: Table[], dumped: Table[]): Map<string, Table> {
  const spelled = ({ columns }: Table): string => JSON.stringify(columns.toSorted())
  return new Map(
    made.map((table) => {
      const match = dumped.find(({ name }) => name === table.name)
      if (!match || spelled(match) !== spelled(table))
        throw new AssayError(`The backup's table ${table.name} is not as its migrations made it.`)
      return [table.name, match]
    }),
  )
}

/** Lifts the tables' keys, indexes and triggers, which takes only their owner. Gives the SQL that puts them back. */
async function liftRules(connection: pg.Client, tables: string[]): Promise<string[]> {
  const { rows } = await connection.query<{ lift: string; restore: string }>(
    `SELECT lift, restore FROM (
      SELECT (contype = 'f')::int AS stage, greatest(conindid, oid) AS made,
        format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
        format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS restore
      FROM pg_constraint WHERE conrelid = ANY ($1::regclass[]) AND contype IN ('p', 'u', 'x', 'f')
      UNION ALL
      SELECT 0, indexrelid, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
      FROM pg_index WHERE indrelid = ANY ($1::regclass[])
        AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')
      UNION ALL
      SELECT 2, oid, format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
        format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
      FROM pg_trigger WHERE tgrelid = ANY ($1::regclass[]) AND NOT tgisinternal AND tgenabled = 'O'
    ) AS rules ORDER BY stage, made`,
    [tables],
  )
  await connection.query(
    rows
      .map(({ lift }) => `${lift};`)
      .reverse()
      .join(''),
  )
  return rows.map(({ restore }) => restore)
}

async function setSequences(connection: pg.Client, dumped: Sequence[]): Promise<void> {
  for (const { name } of await listSequences(connection)) {
    const match = dumped.find((sequence) => sequence.name === name)
    if (!match) throw new AssayError(`The backup lacks the sequence ${name}.`)
    if (match.last !== null)
      await connection.query('SELECT setval($1, $2)', [connection.escapeIdentifier(name), match.last])
  }
}

/**
 * Fills an empty database and brings it up to date, in one transaction. A command that starts meanwhile waits.
 * Gives the dump's tables that are no part of the schema, which it leaves out.
 */
export function loadDump(url: string, signal: AbortSignal, load: Load): Promise<string[]> {
  return withCopying(url, signal, async (connection) => {
    const quoted = (tables: Table[]): string[] => tables.map(({ name }) => connection.escapeIdentifier(name))
    await connection.query("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL maintenance_work_mem = '256MB'")
    await connection.query('SELECT pg_advisory_xact_lock($1)', [LOCKS.migration])
    await requireEmpty(connection)
    await createMigrationLedger(connection)
    for (const migration of load.migrations.before) await applyMigration(connection, migration)

    const made = await listTables(connection)
    const tables = matchTables(made, load.tables)
    const rules = await liftRules(connection, quoted(made))
    // A migration may have put rows in, which the dump has too.
    await connection.query(`TRUNCATE ${quoted(made).join(', ')}`)
    for await (const { table, rows } of load.parts) {
      const known = tables.get(table)
      if (known) await copyIn(connection, known, rows)
    }
    for (const rule of rules) await connection.query(rule)
    await setSequences(connection, load.sequences)
    await connection.query(`ANALYZE ${quoted(made).join(', ')}`)

    for (const migration of load.migrations.after) await applyMigration(connection, migration)
    await load.beforeCommit()
    await connection.query('COMMIT')
    return load.tables.map(({ name }) => name).filter((name) => !tables.has(name))
  })
}
