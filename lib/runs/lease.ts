import { AssayError } from '@/lib/core/errors'
import type { Run } from '@/lib/core/run'
import { formatTime, HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { type Database, LOCKS, type Prisma, type Queries } from '@/lib/db/client'
import { dropUnpublishedParts } from '@/lib/snapshots/retention'

export const IN_PROCESS = 'process'
/** A run on Inngest holds no connection, so it counts as alive while some step has reported within this. */
export const SILENCE_MS = 45 * MINUTE_MS
/** Past this, an interrupted run's date would misdescribe the probes that finish it. */
export const RESUMABLE_MS = 12 * HOUR_MS

/** Trying again will not help until the other run ends, or the time is changed. */
export class RunRefused extends AssayError {
  override name = 'RunRefused'
}

type RunRow = Prisma.RunGetPayload<object>

/** A run, and who may work on it. A driver that has been replaced must stop. */
export interface Lease extends Run {
  driver: string
}

export interface RunRequest {
  /** A past time to speak for. */
  at: Date | null
  driver: string
  now: Date
}

/** A process holds its lock for as long as it runs, and no longer, however it ends. Asking takes no lock. */
export async function isRunAlive(
  db: Queries,
  { driver, heartbeatAt }: Pick<RunRow, 'driver' | 'heartbeatAt'>,
  now: Date,
): Promise<boolean> {
  if (driver !== IN_PROCESS) return now.getTime() - heartbeatAt.getTime() < SILENCE_MS
  const holders = await db.$queryRaw<object[]>`
    SELECT pid FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid = ${LOCKS.runInProcess}
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
  return holders.length > 0
}

function isSameNight(open: RunRow, { at, now }: Pick<RunRequest, 'at' | 'now'>): boolean {
  return at ? at.getTime() === open.asOf.getTime() : now.getTime() - open.asOf.getTime() < RESUMABLE_MS
}

/** Opens the one run that may be open, or takes over tonight's if its driver has died. */
export function openRun(db: Database, request: RunRequest): Promise<Lease> {
  const { at, driver, now } = request
  const select = { id: true, asOf: true, driver: true }
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.openRun})`
    const last = await tx.run.findFirst({ orderBy: { asOf: 'desc' } })
    if (last?.isOpen) {
      if (last.driver !== driver && (await isRunAlive(tx, last, now)))
        throw new RunRefused(`The run of ${formatTime(last.asOf)} is still under way.`)
      if (isSameNight(last, request)) {
        const data = { driver, heartbeatAt: now, backdated: last.backdated || at !== null }
        return tx.run.update({ where: { id: last.id }, data, select })
      }
      // Its probes remain evidence. It is just never published.
      await tx.run.update({ where: { id: last.id }, data: { isOpen: null } })
      await dropUnpublishedParts(tx)
    }
    const asOf = at ?? now
    if (last && asOf <= last.asOf)
      throw new RunRefused(`A run must follow the last one, which was at ${last.asOf.toISOString()}.`)
    return tx.run.create({
      data: { asOf, backdated: at !== null, isOpen: true, driver, heartbeatAt: now },
      select,
    })
  })
}

/** An open run that nobody is working on, and that may still be finished. */
export async function findAbandonedRun(db: Database, now: Date): Promise<RunRow | null> {
  const open = await db.run.findFirst({ where: { isOpen: true } })
  return open && isSameNight(open, { at: null, now }) && !(await isRunAlive(db, open, now)) ? open : null
}

/** Reports that the run is alive, and stops a worker whose run has been given up or taken over. */
export async function heartbeat(db: Database, run: Lease): Promise<void> {
  const { count } = await db.run.updateMany({
    where: { id: run.id, isOpen: true, driver: run.driver },
    data: { heartbeatAt: new Date() },
  })
  if (count === 0) throw new RunRefused(`The run of ${formatTime(run.asOf)} has ended, or been taken over.`)
}
