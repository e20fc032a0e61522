import { log } from '@/lib/core/log'
import type { Run } from '@/lib/core/run'
import { addDays, formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { countFailure, problemOf, unfailing } from './failures'
import { isFailing, loadSourceOutcomes } from './sources'
import { type DrivenRun, endStages } from './stages'

/** Stages and failures are kept this long, and failures no more than this many. */
export const RECORDS_KEPT = { days: 90, failures: 2000 } as const

const CUT_SHORT = 'It stopped without a word: its process was killed, or lost the database.'

/** Marks the stage that a run was in when its last driver stopped, and counts that as this kind of failure. */
async function recordStop(
  db: Queries,
  run: Run & { heartbeatAt?: Date },
  kind: 'resumed' | 'given_up',
): Promise<void> {
  const [stopped] = await db.$queryRaw<{ subject: string; problem: string; at: Date }[]>`
    UPDATE run_stages SET step = NULL, is_failing = true, problem = CASE WHEN is_failing THEN problem ELSE ${CUT_SHORT} END
    WHERE run_id = ${run.id} AND ended_at IS NULL
    RETURNING stage AS subject, problem, active_at AS at`
  const stop = stopped ?? (run.heartbeatAt && { subject: '', problem: CUT_SHORT, at: run.heartbeatAt })
  if (!stop || !(await countFailure(db, { kind, runId: run.id, ...stop }))) return
  const fields = { event: `run.${kind}`, run: run.id, stage: stop.subject || undefined, error: stop.problem }
  log.routine(`The run of ${formatTime(run.asOf)} was ${kind === 'resumed' ? 'resumed' : 'given up'}`, fields)
}

async function forgetOldRecords(db: Queries): Promise<void> {
  const before = addDays(new Date(), -RECORDS_KEPT.days)
  await db.$executeRaw`
    WITH stages AS (DELETE FROM run_stages WHERE active_at < ${before})
    DELETE FROM failures WHERE last_at < ${before}
      OR last_at < (SELECT last_at FROM failures ORDER BY last_at DESC OFFSET ${RECORDS_KEPT.failures - 1} LIMIT 1)`
}

/** Once a run is open: notes whether it is being resumed, and whether the one before it was given up. */
export function recordBeginning(db: Queries, run: DrivenRun): Promise<void> {
  const { id, asOf, driver } = run
  return unfailing(async () => {
    log.routine(`The run of ${formatTime(asOf)} began`, {
      event: 'run.began',
      run: id,
      asOf: asOf.toISOString(),
      driver,
    })
    const select = { id: true, asOf: true, heartbeatAt: true, publishedAt: true }
    const previous = await db.run.findFirst({ where: { id: { lt: id } }, orderBy: { id: 'desc' }, select })
    if (previous && !previous.publishedAt) await recordStop(db, previous, 'given_up')
    await recordStop(db, { id, asOf }, 'resumed')
    await forgetOldRecords(db)
  })
}

/** Once a run is published, and has nothing left to do. */
export function recordEnd(db: Queries, run: Run): Promise<void> {
  return unfailing(async () => {
    await endStages(db, run, '')
    for (const { source, feed, status, problem } of (await loadSourceOutcomes(db, [run.id])).filter(
      isFailing,
    )) {
      const fields = { event: 'source.failed', run: run.id, source, feed, status, error: problem ?? status }
      log.routine(`${feed} ${status === 'failed' ? 'failed' : 'was read in part'}`, fields)
    }
    const { startedAt } = await db.run.findUniqueOrThrow({
      where: { id: run.id },
      select: { startedAt: true },
    })
    const durationMs = Date.now() - startedAt.getTime()
    log.routine(`The run of ${formatTime(run.asOf)} was published`, {
      event: 'run.published',
      run: run.id,
      durationMs,
    })
  })
}

/** For a shard that has had its last attempt. The run goes on without it. */
export function recordLostShard(db: Queries, run: Run, shard: number, error: unknown): Promise<void> {
  log.error(`Shard ${shard} was given up`, {
    event: 'shard.given_up',
    run: run.id,
    stage: 'probe',
    shard,
    error,
  })
  const at = new Date()
  const failure = { kind: 'shard', runId: run.id, subject: String(shard), problem: problemOf(error) }
  return unfailing(() =>
    db.failure.createMany({ data: { ...failure, firstAt: at, lastAt: at }, skipDuplicates: true }),
  )
}
