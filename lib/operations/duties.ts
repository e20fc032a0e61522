import type { Queries } from '@/lib/db/client'
import { countFailure, NO_RUN, problemOf, unfailing } from './failures'

/**
 * Gives `work` with its failures counted, until it next succeeds. A duty that keeps working writes once,
 * to end whatever failure an earlier process left.
 */
export function asDuty(db: Queries, name: string, work: () => Promise<unknown>): () => Promise<void> {
  const key = { runId: NO_RUN, kind: 'duty', subject: name } as const
  let mayBeFailing = true
  return async () => {
    try {
      await work()
    } catch (error) {
      mayBeFailing = true
      await unfailing(() => countFailure(db, { ...key, problem: problemOf(error), at: new Date() }))
      throw error
    }
    if (!mayBeFailing) return
    await unfailing(async () => {
      await db.failure.updateMany({ where: { ...key, endedAt: null }, data: { endedAt: new Date() } })
      mayBeFailing = false
    })
  }
}
