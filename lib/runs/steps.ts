import type { StageId } from '@/lib/core/run'
import { inStage, noteProgress } from '@/lib/operations/stages'
import type { RunContext } from './context'
import { heartbeat, type Lease } from './lease'

// Inngest allows a function 1,000 steps, and a step two hours.
export const PAGES_PER_STEP = 200
export const BATCHES_PER_STEP = 8

/** Runs a named piece of work: Inngest's `step.run`, or a plain call. Each is safe to repeat, and gives JSON. */
export type Step = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>

export interface Stage {
  context: RunContext
  run: Lease
  /** It records each step's time, and its failure, under this stage. */
  step: Step
  /** Comes before each batch, and throws if the work should stop. */
  checkIn(): Promise<void>
  report(message: string): void
}

/** Does a step's work, and records it under a stage. Whatever failed after a stop failed because of it. */
export function recorded<Result>(
  { db, signal }: RunContext,
  run: Lease,
  id: StageId,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const blameStop = (error: unknown): never => {
    throw signal.aborted ? signal.reason : error
  }
  return inStage(db, run, id, name, () => work().catch(blameStop))
}

export function stageOf(id: StageId, context: RunContext, run: Lease, step: Step): Stage {
  const { db } = context
  return {
    context,
    run,
    step: (name, work) => step(name, () => recorded(context, run, id, name, work)),
    checkIn: () => checkIn(context, run),
    report(message) {
      noteProgress(db, run, id, { progress: message })
      context.report({ stage: id, message })
    },
  }
}

/** Stops work that has been interrupted, or that is no longer ours. */
export async function checkIn({ db, signal }: RunContext, run: Lease): Promise<void> {
  signal.throwIfAborted()
  await heartbeat(db, run)
}

/** Calls `advance` until it says that it is done, at most `perStep` times in each step. */
export async function inSteps(
  { step, checkIn }: Stage,
  name: string,
  perStep: number,
  advance: (stepsDone: number) => Promise<boolean>,
): Promise<void> {
  const advanceSome = async (stepsDone: number): Promise<boolean> => {
    for (let count = 0; count < perStep; count++) {
      await checkIn()
      if (await advance(stepsDone)) return true
    }
    return false
  }
  for (let index = 0; !(await step(`${name} ${index}`, () => advanceSome(index))); index++);
}

/** The same for batches that each give the cursor of the next, or null at the end. A step's result carries it on. */
export async function alongCursor<Cursor extends string | number | object>(
  { step, checkIn }: Stage,
  name: string,
  first: Cursor,
  advance: (after: Cursor) => Promise<Cursor | null>,
  perStep = BATCHES_PER_STEP,
): Promise<void> {
  const advanceFrom = async (start: Cursor): Promise<Cursor | null> => {
    let after: Cursor | null = start
    for (let count = 0; after !== null && count < perStep; count++) {
      await checkIn()
      after = await advance(after)
    }
    return after
  }
  for (let after: Cursor | null = first, index = 0; after !== null; index++) {
    const start: Cursor = after
    after = await step(`${name} ${index}`, () => advanceFrom(start))
  }
}
