import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { SNAPSHOT_RETENTION } from './files'

/** A run writes its parts as it goes, so one that is given up leaves some. */
export async function dropUnpublishedParts(db: Queries): Promise<void> {
  await db.$executeRaw`
    DELETE FROM snapshot_part_pieces
    WHERE run_id = ANY (ARRAY(SELECT id FROM runs WHERE published_at IS NULL AND is_open IS NULL))`
}

/** Drops the files that the latest run has outlived. Their manifests stay. */
export async function dropExpiredFiles(db: Queries, latest: Run, days: number): Promise<void> {
  const published = { publishedAt: { not: null } }
  const oldestRecent = await db.run.findFirst({
    where: { ...published, asOf: { gte: addDays(latest.asOf, -days) } },
    select: { id: true },
    orderBy: { id: 'asc' },
  })
  const oldestOfLast = await db.run.findFirst({
    where: published,
    select: { id: true },
    orderBy: { id: 'desc' },
    skip: SNAPSHOT_RETENTION.runs - 1,
  })
  const expired = { where: { runId: { lt: Math.min(oldestRecent?.id ?? 0, oldestOfLast?.id ?? 0) } } }
  // A run's files are listed for as long as it has a data.json, so that goes first.
  await db.snapshotPiece.deleteMany(expired)
  await db.snapshotPartPiece.deleteMany(expired)
  // A worker may have gone on writing after its run was given up.
  await dropUnpublishedParts(db)
}
