import { dropOldChanges, recordChanges } from '@/lib/changes/record'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import { completeLists, recordLists } from '@/lib/lists/record'
import { TIERS } from '@/lib/scoring/rules'
import { indexMissing } from '@/lib/search/complete'
import { bureauSigner } from '@/lib/signing/bureau-keys'
import { sealSnapshot } from '@/lib/snapshots/seal'
import { joinProbes, measureParts } from '@/lib/snapshots/store'
import { queueChanges } from '@/lib/webhooks/queue'
import { recordHistory } from './history'
import { snapshotSections } from './snapshot'
import { type RunSummary, summariseRun } from './summary'

/** A page that began just before a publication must still find its run. */
const RUNS_KEPT = 2

async function rankServices(db: Queries, run: Run): Promise<void> {
  await db.$executeRaw`
    UPDATE service_ratings SET rank = ranked.rank, agent_place = ranked.agent_place
    FROM (
      SELECT service_id, rank() OVER (ORDER BY array_position(${[...TIERS]}::text[], tier), score DESC NULLS LAST),
        rank() OVER (ORDER BY agent_rank DESC NULLS LAST) AS agent_place
      FROM service_ratings WHERE run_id = ${run.id} AND is_listed) AS ranked
    WHERE run_id = ${run.id} AND service_ratings.service_id = ranked.service_id`
}

async function recordStandings(db: Queries, run: Run): Promise<RunSummary> {
  await rankServices(db, run)
  await recordHistory(db, run)
  const summary = await summariseRun(db, run)
  const last = await db.run.findFirst({
    where: { publishedAt: { not: null } },
    select: { id: true, asOf: true },
    orderBy: { id: 'desc' },
  })
  if (last) await recordChanges(db, run, last)
  await recordLists(db, run, summary.formulaVersion, last)
  return summary
}

async function dropOldCaches(db: Database): Promise<void> {
  const published = await db.run.findMany({
    where: { publishedAt: { not: null } },
    select: { id: true },
    orderBy: { id: 'desc' },
    take: RUNS_KEPT,
  })
  const older = { where: { runId: { lt: published[RUNS_KEPT - 1]?.id ?? 0 } } }
  await db.serviceRating.deleteMany(older)
  await db.endpointRating.deleteMany(older)
  await db.walletRating.deleteMany(older)
  await db.payerRating.deleteMany(older)
  await db.payerStanding.deleteMany(older)
  await db.serviceDemand.deleteMany(older)
  await db.capabilityRank.deleteMany(older)
  await db.listEntry.deleteMany(older)
  await db.shard.deleteMany(older)
}

/** Ranks, snapshots and closes a run in one transaction: visitors see all of it or none. */
export async function publishRun(db: Database, run: Run, config: Config): Promise<RunSummary> {
  const signer = await bureauSigner(db, config)
  // Until it looks again, the planner believes that this run has no rows.
  await db.$executeRaw`ANALYZE service_ratings, endpoint_ratings`
  // After an upgrade: the old release may have begun this run, whose lists build on the changes of those before it.
  await indexMissing(db, run)
  await completeLists(db)
  const summary = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM runs WHERE id = ${run.id} FOR UPDATE`
    const { backdated, summary: published } = await tx.run.findUniqueOrThrow({ where: { id: run.id } })
    if (published) return published as unknown as RunSummary

    const [summary, measured] = await Promise.all([recordStandings(tx, run), measureParts(db, run.id)])
    const parts = [...measured, await joinProbes(db, tx, run.id)]
    const sections = snapshotSections(db, tx, { ...run, backdated, mode: config.mode }, summary)
    await sealSnapshot(tx, { signer, bureau: config.publicUrl, run, sections, parts })
    await tx.run.update({
      where: { id: run.id, isOpen: true },
      data: { isOpen: null, publishedAt: new Date(), summary: summary as unknown as Prisma.InputJsonValue },
    })
    // Last, since it locks the webhooks that it queues for.
    await queueChanges(tx, run)
    return summary
  })
  await dropOldCaches(db)
  await dropOldChanges(db, run)
  return summary
}
