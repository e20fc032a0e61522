import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { type EndpointRecord, loadEndpoints } from '@/lib/ratings/records'

/** One service's evidence up to a run, as the ratings read it. */
export async function loadRecords(db: Queries, run: Run, subject: string): Promise<EndpointRecord[]> {
  return (await loadEndpoints(db, run, [subject]))(subject)
}
