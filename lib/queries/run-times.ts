import type { Run } from '@/lib/core/run'
import { select } from '@/lib/db/prepared'
import { keptForRun } from './kept'

/** The time of each run up to an edition, by its id. One that was given up is among them, since its probes count. */
export const loadRunTimes = keptForRun('run times', async (db, edition) => {
  const runs = await select<Run>(db)`SELECT id, as_of AS "asOf" FROM runs WHERE id <= ${edition.id}`
  return new Map(runs.map(({ id, asOf }) => [id, { at: asOf.getTime(), iso: asOf.toISOString() }]))
})
