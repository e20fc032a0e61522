import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { type EndpointRecord, loadServices } from '@/lib/ratings/records'

/** One service's evidence up to a run, as the ratings read it. */
export async function loadRecords(db: Queries, run: Run, subject: string): Promise<EndpointRecord[]> {
  const { _max } = await db.endpoint.aggregate({
    where: { serviceId: { lt: subject } },
    _max: { serviceId: true },
  })
  return (await loadServices(db, run, _max.serviceId ?? '', 1)).get(subject) ?? []
}
