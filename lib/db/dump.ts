import { AssayError } from '@/lib/core/errors'
import { listRelations, listSequences, listTables, type Sequence, type Table } from './catalog'
import { copyOut, withCopying } from './copy'
import { type AppliedMigration, appliedMigrations } from './migrations'

/** A whole database as it stood at one moment. */
export interface Dump {
  mode: string
  takenAt: Date
  migrations: AppliedMigration[]
  tables: Table[]
  sequences: Sequence[]
  /** The public halves of the bureau's keys. */
  keys: { key: string; isCurrent: boolean }[]
  /** One table at a time. */
  rowsOf(table: Table): AsyncGenerator<Buffer>
}

/** Lends a dump. Others go on reading and writing meanwhile, and only a migration would wait. It changes nothing. */
export function withDump<Result>(
  url: string,
  signal: AbortSignal,
  work: (dump: Dump) => Promise<Result>,
): Promise<Result> {
  return withCopying(url, signal, async (connection) => {
    const relations = await listRelations(connection)
    if (!relations.includes('_prisma_migrations') || !relations.includes('instance'))
      throw new AssayError('This database holds nothing of Assay to back up. Check DATABASE_URL.')
    const names = (await listTables(connection)).map(({ name }) => connection.escapeIdentifier(name))
    await connection.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    // Before the first query, which fixes the moment: a table that is rewritten after it would look empty.
    await connection.query(`LOCK ${names.join(', ')} IN ACCESS SHARE MODE`)
    const tables = await listTables(connection)
    const { rows } = await connection.query<{ mode: string }>('SELECT mode FROM instance')
    const keys = relations.includes('bureau_keys')
      ? await connection.query<Dump['keys'][number]>(
          'SELECT key, retired_at IS NULL AS "isCurrent" FROM bureau_keys ORDER BY added_at',
        )
      : { rows: [] }
    return work({
      mode: rows[0]?.mode ?? 'no',
      takenAt: new Date(),
      migrations: await appliedMigrations(connection),
      tables,
      sequences: await listSequences(connection),
      keys: keys.rows,
      rowsOf: (table) => copyOut(connection, table),
    })
  })
}
