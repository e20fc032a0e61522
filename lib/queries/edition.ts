import { perProcess } from '@/lib/core/per-process'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { select } from '@/lib/db/prepared'
import type { RunSummary } from '@/lib/ratings/summary'

/** A published run: what visitors see until the next one. */
export interface Edition extends Run {
  backdated: boolean
  summary: RunSummary
}

/** Null unless that run was published. */
export async function findEdition(db: Database, id: number): Promise<Edition | null> {
  const [edition] = await select<Edition>(db)`
    SELECT id, as_of AS "asOf", backdated, summary FROM runs WHERE id = ${id} AND published_at IS NOT NULL`
  return edition ?? null
}

const latest = perProcess(
  'latest editions',
  () => new WeakMap<Database, { version: string; edition: Edition }>(),
)

/** Every request asks, so a publication shows at once. The summary is read again only when the row is another. */
export async function latestEdition(db: Database): Promise<Edition | null> {
  const [run] = await lookUp<{ id: number; version: string }>(db)`
    SELECT id, concat_ws(' ', id, published_at, xmin) AS version FROM runs
    WHERE published_at IS NOT NULL ORDER BY id DESC LIMIT 1`
  if (!run) return null
  const kept = latest.get(db)
  if (kept?.version === run.version) return kept.edition
  const edition = await findEdition(db, run.id)
  if (edition) latest.set(db, { version: run.version, edition })
  return edition
}
