import { log, loggable } from '@/lib/core/log'
import { type Run, STAGES, type StageId } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { countFailure, problemOf, unfailing } from './failures'

/** How often a long step says how far it is. A kill loses no more than this of the time worked. */
const SAVE_EVERY_MS = 5000
const MAX_PROGRESS = 200

export type DrivenRun = Run & { driver: string }

interface Notes {
  progress?: string
  /** The shards still to probe. */
  remaining?: number
}

/** Ends every stage but `current`, each at its last sign of life. */
export async function endStages(db: Queries, run: Run, current: StageId | ''): Promise<void> {
  const ended = await db.$queryRaw<{ stage: StageId; workedMs: number; attempts: number }[]>`
    UPDATE run_stages SET ended_at = active_at, step = NULL
    WHERE run_id = ${run.id} AND stage <> ${current} AND ended_at IS NULL
    RETURNING stage, worked_ms AS "workedMs", attempts`
  for (const { stage, workedMs, attempts } of ended) {
    const fields = { run: run.id, stage, durationMs: Math.round(workedMs), attempts }
    log.routine(`${STAGES[stage]} ended`, { event: 'stage.ended', ...fields })
  }
}

/** A stretch in which this process works on a stage. Shards that overlap share one, so they cost no write each. */
class Shift {
  workers = 0
  readonly notes: Notes = {}
  #problem: string | null = null
  #savedAt = performance.now()
  /** False for a worker whose run has ended or been taken over. */
  #isOurs = true
  #writes = Promise.resolve()
  readonly #timer = setInterval(() => this.#save(false), SAVE_EVERY_MS).unref()
  readonly begun: Promise<void>

  constructor(
    readonly db: Queries,
    readonly run: DrivenRun,
    readonly stage: StageId,
    readonly step: string,
  ) {
    this.begun = this.#inTurn(() => this.#begin())
  }

  fail(step: string, error: unknown): void {
    const problem = problemOf(error)
    if (problem !== this.#problem)
      log.routine(`The step "${step}" failed`, {
        event: 'step.failed',
        run: this.run.id,
        stage: this.stage,
        error,
      })
    this.#problem = problem
  }

  end(): Promise<void> {
    clearInterval(this.#timer)
    return this.#save(true)
  }

  #inTurn(write: () => Promise<void>): Promise<void> {
    this.#writes = this.#writes.then(() => (this.#isOurs ? unfailing(write) : undefined))
    return this.#writes
  }

  /** A step that is still in hand when it begins again was cut short, which counts as an attempt too. */
  async #begin(): Promise<void> {
    const [{ db, run, stage, step }, now] = [this, new Date()]
    const [row] = await db.$queryRaw<{ isNew: boolean }[]>`
      INSERT INTO run_stages AS old (run_id, stage, started_at, active_at, step)
      SELECT id, ${stage}, ${now}, ${now}, ${step} FROM runs
      WHERE id = ${run.id} AND driver = ${run.driver} AND (is_open OR ${stage === 'retention'})
      ON CONFLICT (run_id, stage) DO UPDATE SET
        active_at = excluded.active_at, step = excluded.step, is_failing = false,
        attempts = old.attempts + (old.is_failing OR old.step IS NOT DISTINCT FROM excluded.step)::int
      RETURNING xmax = 0 AS "isNew"`
    this.#isOurs = row !== undefined
    if (!row?.isNew) return
    await endStages(db, run, stage)
    log.routine(`${STAGES[stage]} began`, { event: 'stage.began', run: run.id, stage })
  }

  #save(isLast: boolean): Promise<void> {
    return this.#inTurn(async () => {
      const { db, run, stage, step, notes } = this
      const [at, workedMs, problem] = [new Date(), performance.now() - this.#savedAt, this.#problem]
      const progress = notes.progress === undefined ? null : loggable(notes.progress, MAX_PROGRESS)
      this.#savedAt += workedMs
      this.#problem = null
      await db.$executeRaw`
        UPDATE run_stages SET
          active_at = ${at}, worked_ms = worked_ms + ${workedMs},
          step = CASE WHEN ${isLast} THEN nullif(step, ${step}) ELSE step END,
          progress = coalesce(${progress}, progress), remaining = least(remaining, ${notes.remaining ?? null}::int),
          is_failing = is_failing OR ${problem !== null}, problem = coalesce(${problem}, problem)
        WHERE run_id = ${run.id} AND stage = ${stage}`
      if (problem !== null)
        await countFailure(db, { kind: 'stage', runId: run.id, subject: stage, problem, at })
    })
  }
}

const shifts = new WeakMap<Queries, Map<string, Shift>>()

function keyOf({ id, driver }: DrivenRun, stage: StageId): string {
  return `${id} ${driver} ${stage}`
}

/** Does a step's work, and records its time and its failure. A record that cannot be written changes nothing. */
export async function inStage<Result>(
  db: Queries,
  run: DrivenRun,
  stage: StageId,
  step: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const [open, key] = [shifts.get(db) ?? new Map<string, Shift>(), keyOf(run, stage)]
  const shift = open.get(key) ?? new Shift(db, run, stage, step)
  shifts.set(db, open.set(key, shift))
  shift.workers++
  try {
    await shift.begun
    return await work()
  } catch (error) {
    shift.fail(step, error)
    throw error
  } finally {
    if (--shift.workers === 0) {
      open.delete(key)
      await shift.end()
    }
  }
}

/** From within `inStage`. It costs nothing until the next save. */
export function noteProgress(db: Queries, run: DrivenRun, stage: StageId, notes: Notes): void {
  Object.assign(shifts.get(db)?.get(keyOf(run, stage))?.notes ?? {}, notes)
}
