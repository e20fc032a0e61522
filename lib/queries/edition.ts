import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import type { RunSummary } from '@/lib/ratings/summary'

/** A published run: what visitors see until the next one. */
export interface Edition extends Run {
  backdated: boolean
  summary: RunSummary
}

export async function latestEdition(db: Database): Promise<Edition | null> {
  const run = await db.run.findFirst({ where: { publishedAt: { not: null } }, orderBy: { id: 'desc' } })
  return (
    run && {
      id: run.id,
      asOf: run.asOf,
      backdated: run.backdated,
      summary: run.summary as unknown as RunSummary,
    }
  )
}

/** The edition's data.json, a piece at a time. It fails rather than end early if the edition is dropped meanwhile. */
export async function* readSnapshot(db: Database, { id: runId }: Edition): AsyncGenerator<string> {
  const count = await db.snapshotPiece.count({ where: { runId } })
  for (let position = 0; position < Math.max(count, 1); position++) {
    yield (await db.snapshotPiece.findUniqueOrThrow({ where: { runId_position: { runId, position } } })).text
  }
}
