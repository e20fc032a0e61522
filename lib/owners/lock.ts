import type { Database, Queries } from '@/lib/db/client'

/** Does work in a transaction, with no other act of the service's owners beside it. */
export function withServiceHeld<Result>(
  db: Database,
  serviceId: string,
  work: (tx: Queries) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`owners of ${serviceId}`}, 0))`
    return work(tx)
  })
}
