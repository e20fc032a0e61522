import { messageOf } from '@/lib/core/errors'
import { log, loggable } from '@/lib/core/log'
import type { Queries } from '@/lib/db/client'

const MAX_PROBLEM = 500

/** What a failure's `runId` is when it belongs to no run. */
export const NO_RUN = 0

export type FailureKind = 'stage' | 'shard' | 'resumed' | 'given_up' | 'duty'

interface Failure {
  kind: FailureKind
  runId: number
  /** The stage, the shard's number or the duty's name. */
  subject: string
  problem: string
  at: Date
}

/** An error's message, fit to be stored and shown. */
export function problemOf(error: unknown): string {
  return loggable(messageOf(error), MAX_PROBLEM)
}

/** For the operator's records, which are never worth failing the work that they describe. */
export async function unfailing(record: () => Promise<unknown>): Promise<void> {
  try {
    await record()
  } catch (error) {
    log.routine("The operator's record could not be written", { event: 'record.failed', error })
  }
}

/** Counts a failure, and says whether it was news: one that is told again with the same time is not. */
export async function countFailure(
  db: Queries,
  { kind, runId, subject, problem, at }: Failure,
): Promise<boolean> {
  const rows = await db.$executeRaw`
    INSERT INTO failures AS old (run_id, kind, subject, problem, first_at, last_at)
    VALUES (${runId}, ${kind}, ${subject}, ${problem}, ${at}, ${at})
    ON CONFLICT (run_id, kind, subject) DO UPDATE SET
      problem = excluded.problem, last_at = excluded.last_at, ended_at = NULL,
      count = CASE WHEN old.ended_at IS NULL THEN old.count + 1 ELSE 1 END,
      first_at = CASE WHEN old.ended_at IS NULL THEN old.first_at ELSE excluded.first_at END
    WHERE old.last_at < excluded.last_at`
  return rows > 0
}
