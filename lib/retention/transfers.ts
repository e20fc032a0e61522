// `transfers` holds only what ratings may read. Those kept for longer lie apart, so that the setting changes no rating.
import { addDays } from '@/lib/core/time'
import type { Prisma, Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'

interface Keeping {
  asOf: Date
  keptDays: number
}

/** Runs a DELETE on `transfers`, and moves to `expired_transfers` what the operator still wants of it. */
export async function expireTransfers(
  db: Queries,
  deletion: Prisma.Sql,
  { asOf, keptDays }: Keeping,
): Promise<void> {
  if (keptDays <= DEMAND.historyDays) return void (await db.$executeRaw(deletion))
  await db.$executeRaw`
    WITH expired AS (${deletion} RETURNING transfers.*)
    INSERT INTO expired_transfers
      (network, transaction, index, position, at, sender, recipient, amount, evidence, payer, facilitator)
    SELECT network, transaction, index, position, at, sender, recipient, amount, evidence, payer, facilitator
    FROM expired WHERE at > ${addDays(asOf, -keptDays)} ON CONFLICT DO NOTHING`
}

export async function dropExpiredTransfers(db: Queries, { asOf, keptDays }: Keeping): Promise<void> {
  await db.$executeRaw`DELETE FROM expired_transfers WHERE at <= ${addDays(asOf, -keptDays)}`
}
