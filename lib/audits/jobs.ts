import { log } from '@/lib/core/log'
import { MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { isDatabaseAway } from '@/lib/db/outage'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadContent } from './contents'
import { atDossier, type Draft, writeReport } from './issue'
import { OWED } from './queue'
import { startShift } from './shift'

const LEASE_MS = 2 * MINUTE_MS
/** The wait after each failed attempt but the last. */
const RETRY_MS = [5000, MINUTE_MS, 10 * MINUTE_MS]
export const MAX_ATTEMPTS = RETRY_MS.length + 1
const BATCH = 20

// A job's problem is shown to its buyer, so the error itself goes only to the log.
const PROBLEMS = {
  failed: `The audit failed on our side ${MAX_ATTEMPTS} times, and was given up.`,
  abandoned: `The audit was cut short ${MAX_ATTEMPTS} times, and was given up.`,
}

interface Job extends Omit<Draft, 'analysis'> {
  id: number
  contentHash: string
  attempts: number
}

/** Those that a worker could take now, the oldest first. */
export function dueJobs({ db, now }: Bureau): Promise<{ id: number; attempts: number }[]> {
  return db.auditJob.findMany({
    where: { state: { in: OWED }, heldUntil: { lte: now() } },
    select: { id: true, attempts: true },
    orderBy: { id: 'asc' },
    take: BATCH,
  })
}

/** A running job whose lease has ended has lost its worker. */
async function takeJob(db: Queries, id: number, now: Date): Promise<Job | undefined> {
  const [job] = await db.$queryRaw<Job[]>`
    UPDATE audit_jobs
    SET state = 'running', attempts = attempts + 1, held_until = ${new Date(now.getTime() + LEASE_MS)}
    WHERE id = (
      SELECT id FROM audit_jobs WHERE id = ${id} AND state = ANY(${OWED}) AND held_until <= ${now}
      FOR UPDATE SKIP LOCKED)
    RETURNING id, dossier_id AS "dossierId", cause, source, content_hash AS "contentHash",
      paid_by AS "paidBy", attempts`
  return job
}

/** Whether content that was fetched later has its report already. An order's was fetched before it was paid. */
async function hasLaterReport(tx: Queries, { id, dossierId }: Job): Promise<boolean> {
  const [latest] = await tx.$queryRaw<{ id: number }[]>`
    SELECT job.id FROM audit_jobs job LEFT JOIN orders ON orders.id = job.order_id
    WHERE job.dossier_id = ${dossierId} AND (job.state = 'done' OR job.id = ${id})
    ORDER BY coalesce(orders.created_at, job.queued_at) DESC, job.id DESC LIMIT 1`
  return latest?.id !== id
}

/** The report and the job's end are one commit, so however many workers get this far, one report is made. */
async function finish(bureau: Bureau, job: Job): Promise<boolean> {
  const { analyse } = await import('@/lib/analyser/analyse')
  const analysis = await analyse(await loadContent(bureau.db, job.contentHash))
  return atDossier(bureau, job.dossierId, async (desk) => {
    const { tx, dossier } = desk
    const where = { id: job.id }
    if ((await tx.auditJob.findUniqueOrThrow({ where })).state === 'done') return false
    const isOvertaken = dossier.contentHash !== job.contentHash && (await hasLaterReport(tx, job))
    const auditId = await writeReport(desk, { ...job, analysis }, isOvertaken)
    await tx.auditJob.update({ where, data: { state: 'done', auditId, problem: null } })
    return true
  })
}

/** It leaves alone a job that another worker has taken since. */
async function release({ db, now }: Bureau, { id, attempts }: Job, problem: string): Promise<void> {
  const wait = RETRY_MS[attempts - 1]
  await db.auditJob.updateMany({
    where: { id, attempts, state: 'running' },
    data:
      wait === undefined
        ? { state: 'failed', problem }
        : { state: 'queued', heldUntil: new Date(now().getTime() + wait) },
  })
}

/** Makes one attempt at a job, if it is due and nobody else has it. Says whether that issued its report. */
export async function workOnJob(bureau: Bureau, id: number): Promise<boolean> {
  const job = await takeJob(bureau.db, id, bureau.now())
  if (!job) return false
  if (job.attempts > MAX_ATTEMPTS) {
    await release(bureau, job, PROBLEMS.abandoned)
    return false
  }
  try {
    return await finish(bureau, job)
  } catch (error) {
    // An attempt that PostgreSQL cut short is not the job's, so restarts cannot fail a paid audit.
    if (isDatabaseAway(error)) {
      const data = { state: 'queued', attempts: job.attempts - 1, heldUntil: bureau.now() }
      await bureau.db.auditJob.updateMany({ where: { id, attempts: job.attempts, state: 'running' }, data })
      return false
    }
    const fields = { event: 'audit.failed', job: id, error }
    log.warn(`Audit job ${id} failed, on attempt ${job.attempts} of ${MAX_ATTEMPTS}`, fields)
    await release(bureau, job, PROBLEMS.failed)
    return false
  }
}

/** Works through the jobs that are due, for one shift. Gives the number of reports that it issued. */
export async function workOnAudits(bureau: Bureau): Promise<number> {
  const hasTime = startShift()
  let issued = 0
  while (hasTime()) {
    const due = await dueJobs(bureau)
    for (const { id } of due) if (hasTime() && (await workOnJob(bureau, id))) issued++
    if (due.length < BATCH) break
  }
  return issued
}
