import { type Database, Prisma } from '@/lib/db/client'
import { expireTransfers } from '@/lib/retention/transfers'
import { slicesOf, withRoom } from './slices'
import { DEEPEST_FUNDER, historyStart } from './transfers'

const IS_PLAIN = Prisma.sql`(evidence IS NULL OR evidence = 'plain')`

/**
 * A query: the payers who still pay, and their funders down to a depth, each with the latest time up to which money
 * that reached it can have set a payer up. An exchange funds thousands, so each depth names it only once.
 */
function founded(network: string, since: Date, depth: number): Prisma.Sql {
  if (depth === 1)
    return Prisma.sql`
      SELECT address, first_paid_at AS spent_at FROM payers WHERE network = ${network} AND last_paid_at > ${since}`
  return Prisma.sql`
    WITH nearer AS (${founded(network, since, depth - 1)})
    SELECT address, max(spent_at) AS spent_at FROM (
      SELECT * FROM nearer
      UNION ALL
      SELECT sender, max(at) FROM nearer JOIN transfers ON recipient = address AND at <= spent_at
      WHERE network = ${network} AND ${IS_PLAIN} GROUP BY sender) AS reached
    GROUP BY address`
}

/**
 * Drops what no 30-day figure needs, and is safe to repeat. The transfers that set a payer up stay for as long as it
 * goes on paying, and so do those that set up its funders and theirs.
 */
export async function pruneTransfers(
  db: Database,
  network: string,
  keeping: { asOf: Date; keptDays: number },
  transfersPerSlice?: number,
): Promise<void> {
  const since = historyStart(keeping.asOf)
  // After a long stop, a month of payments expires at once.
  for await (const { from, holds } of slicesOf(db, network, transfersPerSlice)) {
    if (from && from > since) break
    const payments = Prisma.sql`DELETE FROM transfers WHERE ${holds} AND at <= ${since} AND evidence <> 'plain'`
    await expireTransfers(db, payments, keeping)
  }
  const rest = Prisma.sql`
    WITH kept AS MATERIALIZED (${founded(network, since, DEEPEST_FUNDER)})
    DELETE FROM transfers WHERE network = ${network} AND at <= ${since} AND ${IS_PLAIN}
      AND NOT EXISTS (SELECT FROM kept WHERE address = recipient AND at <= spent_at)`
  await withRoom(db, (tx) => expireTransfers(tx, rest, keeping))
}
