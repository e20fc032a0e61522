import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'

/** What retention has deleted of one endpoint's probes. */
export interface Pruned {
  count: number
  /** These two are the run of the newest. */
  lastRunId: number
  until: Date
}

export async function loadPruned(db: Queries, endpointId: number): Promise<Pruned | null> {
  const [pruned] = await db.$queryRaw<Pruned[]>`
    SELECT count, last_run_id AS "lastRunId", as_of AS until
    FROM pruned_probes JOIN runs ON runs.id = last_run_id WHERE endpoint_id = ${endpointId}`
  return pruned ?? null
}

export function describePruned({ count, until }: Pruned): string {
  const probes = plural(count, 'probe of this endpoint has', 'probes of this endpoint have')
  return `${probes} been deleted for age, none later than ${formatDay(until)}. Those that a rating rests on or a case cites are kept.`
}
