import { groupBy, type Slice } from '@/lib/core/collections'
import { type Run, STAGE_IDS, type StageId } from '@/lib/core/run'
import type { Database, Prisma } from '@/lib/db/client'
import type { FailureKind } from '@/lib/operations/failures'
import { IN_PROCESS, isRunAlive } from '@/lib/runs/lease'

const RUNS_SHOWN = 10

export type RunState = 'running' | 'interrupted' | 'published' | 'given_up'

type StageRow = Prisma.RunStageGetPayload<object>

export interface StageRecord extends Omit<StageRow, 'runId' | 'stage' | 'step' | 'isFailing'> {
  id: StageId
  state: 'running' | 'failed' | 'stopped' | 'done'
}

/** A run as its operator sees it, published or not. */
export interface RunRecord extends Run {
  state: RunState
  backdated: boolean
  isOnInngest: boolean
  startedAt: Date
  publishedAt: Date | null
  shardCount: number | null
  /** Those that began, in order. None for a run from before they were recorded, or long ago. */
  stages: StageRecord[]
}

export type FailureRecord = Prisma.FailureGetPayload<object> & { kind: FailureKind }

/** Retention follows publishing, when no lock shows that a process is at work. */
const RETENTION_SILENCE_MS = 60_000

function stateOfStage(
  { stage, endedAt, activeAt, isFailing }: StageRow,
  run: RunState,
  now: Date,
): StageRecord['state'] {
  if (stage === 'retention' && isFailing) return 'failed'
  if (endedAt || (run === 'published' && stage !== 'retention')) return 'done'
  if (run === 'published')
    return now.getTime() - activeAt.getTime() < RETENTION_SILENCE_MS ? 'running' : 'stopped'
  if (run !== 'running') return 'stopped'
  return isFailing ? 'failed' : 'running'
}

async function loadRuns(
  db: Database,
  now: Date,
  which: Pick<Prisma.RunFindManyArgs, 'where' | 'take'>,
): Promise<RunRecord[]> {
  const runs = await db.run.findMany({ ...which, omit: { summary: true }, orderBy: { id: 'desc' } })
  if (runs.length === 0) return []
  const open = runs.find(({ isOpen }) => isOpen)
  const [rows, isAlive] = await Promise.all([
    db.runStage.findMany({ where: { runId: { in: runs.map(({ id }) => id) } } }),
    open && isRunAlive(db, open, now),
  ])
  // Its process may have published it, and let go of its lock, since it was read.
  if (open && !isAlive && !(await db.run.count({ where: { id: open.id, isOpen: true } })))
    return loadRuns(db, now, which)
  const stagesOf = groupBy(rows, ({ runId }) => runId)
  return runs.map(({ id, asOf, backdated, driver, isOpen, startedAt, publishedAt, shardCount }) => {
    const state = publishedAt ? 'published' : !isOpen ? 'given_up' : isAlive ? 'running' : 'interrupted'
    const stages = STAGE_IDS.flatMap((stage) => {
      const row = stagesOf.get(id)?.find((one) => one.stage === stage)
      return row ? [{ ...row, id: stage, state: stateOfStage(row, state, now) }] : []
    })
    return {
      id,
      asOf,
      state,
      backdated,
      isOnInngest: driver !== IN_PROCESS,
      startedAt,
      publishedAt,
      shardCount,
      stages,
    }
  })
}

/** Newest first, from the latest or from before a run. */
export async function listRunRecords(
  db: Database,
  before: number | undefined,
  now: Date,
): Promise<{ runs: RunRecord[]; hasOlder: boolean }> {
  const runs = await loadRuns(db, now, { where: { id: { lt: before } }, take: RUNS_SHOWN + 1 })
  return { runs: runs.slice(0, RUNS_SHOWN), hasOlder: runs.length > RUNS_SHOWN }
}

export async function findRunRecord(db: Database, id: number, now: Date): Promise<RunRecord | null> {
  return (await loadRuns(db, now, { where: { id } }))[0] ?? null
}

export async function findOpenRun(db: Database, now: Date): Promise<RunRecord | null> {
  return (await loadRuns(db, now, { where: { isOpen: true } }))[0] ?? null
}

/** Latest first, of one run or of all. */
export async function listFailures(
  db: Database,
  { offset, limit }: Slice,
  runId?: number,
): Promise<{ failures: FailureRecord[]; total: number }> {
  const orderBy = [{ lastAt: 'desc' }, { kind: 'asc' }, { subject: 'asc' }] as const
  const [failures, total] = await Promise.all([
    db.failure.findMany({ where: { runId }, orderBy: [...orderBy], skip: offset, take: limit }),
    db.failure.count({ where: { runId } }),
  ])
  return { failures: failures as FailureRecord[], total }
}
