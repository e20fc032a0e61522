import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { SERVICES_PER_BATCH } from '@/lib/ratings/rate-batch'
import { listServicesAfter, loadEndpoints } from '@/lib/ratings/records'
import { changedDraftOf, loadDigests, settleSearchIndex, writeDrafts } from './store'

/** Indexes the next batch, and gives its last service, or undefined at the end. */
function indexAfter(db: Database, run: Run, after: string): Promise<string | undefined> {
  return db.$transaction(async (tx) => {
    const ids = await listServicesAfter(tx, after, SERVICES_PER_BATCH)
    const [endpointsOf, digests] = [await loadEndpoints(tx, run, ids), await loadDigests(tx, ids)]
    const changed = ids.flatMap((id) => changedDraftOf(id, endpointsOf(id), digests))
    await writeDrafts(tx, changed)
    return ids.at(-1)
  })
}

/** Indexes those of a run's services that a release without search rated. Safe to repeat or interrupt. */
export async function indexMissing(db: Database, run: Run): Promise<void> {
  const [missing] = await db.$queryRaw<{ after: string }[]>`
    SELECT coalesce((SELECT max(service_id) FROM endpoints WHERE service_id < first.id), '') AS after
    FROM (
      SELECT service_id AS id FROM service_ratings AS rated
      WHERE run_id = ${run.id} AND NOT EXISTS (SELECT FROM search_documents WHERE service_id = rated.service_id)
        AND EXISTS (SELECT FROM endpoints WHERE service_id = rated.service_id)
      ORDER BY service_id LIMIT 1) AS first`
  if (!missing) return
  for (let after: string | undefined = missing.after; after !== undefined; )
    after = await indexAfter(db, run, after)
  await settleSearchIndex(db)
}

/** The same for the latest published run. */
export async function completeSearchIndex(db: Database): Promise<void> {
  const run = await db.run.findFirst({
    where: { publishedAt: { not: null } },
    select: { id: true, asOf: true },
    orderBy: { id: 'desc' },
  })
  if (run) await indexMissing(db, run)
}
