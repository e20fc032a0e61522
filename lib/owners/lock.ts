import type { Database, Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'

/** Does work in a transaction, with no other act of the service's owners beside it. */
export function withServiceHeld<Result>(
  db: Database,
  serviceId: string,
  work: (tx: Queries) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await lockName(tx, `owners of ${serviceId}`)
    return work(tx)
  })
}
