import type { Config } from '@/lib/core/config'
import type { Database } from '@/lib/db/client'
import { RECORDS_KEPT } from '@/lib/operations/runs'
import { probeDaysOf } from '@/lib/retention/prune'

const TABLES_SHOWN = 6

export interface Storage {
  bytes: number
  /** The largest, with their indexes. Rows are PostgreSQL's estimate, and null until it has made one. */
  tables: { name: string; bytes: number; rows: number | null }[]
  /** Null days means for good. */
  kept: { what: string; days: number | null }[]
}

/** From the catalogue and the files' sizes, so no table is read. */
export async function loadStorage(db: Database, config: Config): Promise<Storage> {
  const [[size], tables, probeDays] = await Promise.all([
    db.$queryRaw<{ bytes: number }[]>`SELECT pg_database_size(current_database())::float8 AS bytes`,
    db.$queryRaw<Storage['tables']>`
      SELECT relname::text AS name, pg_total_relation_size(oid)::float8 AS bytes, nullif(reltuples, -1)::float8 AS rows
      FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
      ORDER BY bytes DESC NULLS LAST, name LIMIT ${TABLES_SHOWN}`,
    probeDaysOf(db, config),
  ])
  const kept = [
    { what: 'Probes', days: probeDays },
    { what: 'Transfers', days: config.keep.transferDays },
    { what: 'Snapshots', days: config.keep.snapshotDays },
    { what: 'Stages and failures', days: RECORDS_KEPT.days },
  ]
  return { bytes: size?.bytes ?? 0, tables, kept }
}
