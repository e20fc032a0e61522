// What PostgreSQL says that Assay's schema holds. Names from here are the only ones that go into SQL.
import type pg from 'pg'

export interface Table {
  name: string
  columns: string[]
}

/** A condition on `pg_class`. A host may have put an extension's tables beside ours. */
const IS_OURS = `relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')`

/** Every table, view and sequence. */
export async function listRelations(connection: pg.Client): Promise<string[]> {
  const { rows } = await connection.query<{ name: string }>(
    `SELECT relname AS name FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND ${IS_OURS} ORDER BY 1`,
  )
  return rows.map(({ name }) => name)
}

/** All but the record of migrations, with the columns that can be written. */
export async function listTables(connection: pg.Client): Promise<Table[]> {
  const { rows } = await connection.query<Table>(`
    SELECT relname AS name, ARRAY(
      SELECT attname::text FROM pg_attribute
      WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns
    FROM pg_class WHERE relkind = 'r' AND relname <> '_prisma_migrations' AND ${IS_OURS} ORDER BY 1`)
  return rows
}

export interface Sequence {
  name: string
  /** Null if it has given out no number. */
  last: string | null
}

export async function listSequences(connection: pg.Client): Promise<Sequence[]> {
  // Not from pg_sequences, which shows one that we may not read as unused.
  const { rows } = await connection.query<Sequence>(`
    SELECT relname AS name FROM pg_class WHERE relkind = 'S' AND ${IS_OURS} ORDER BY 1`)
  const sequences: Sequence[] = []
  for (const { name } of rows) {
    const state = await connection.query<{ last: string }>(
      `SELECT last_value::text AS last FROM ${connection.escapeIdentifier(name)} WHERE is_called`,
    )
    sequences.push({ name, last: state.rows[0]?.last ?? null })
  }
  return sequences
}
