import { chunked, uniqueBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import type { Numbering } from '@/lib/graph/packed/numbering'
import { DEMAND } from '@/lib/graph/rules'
import type { Transfer } from '@/lib/protocols/transfer'
import { loadSellerAddresses } from './watches'

const ROWS_PER_INSERT = 10_000
/** A payer is at depth 1, and its funder at 2. */
export const DEEPEST_FUNDER = 3

/** A condition on a row of `transfers`: a verified payment, whose payer is known. */
export const IS_PURCHASE = Prisma.sql`evidence <> 'plain' AND amount > 0 AND payer IS NOT NULL`

/** Storing a transfer again changes nothing, except that an ungraded one gets its grade. */
export async function storeTransfers(db: Queries, network: string, transfers: Transfer[]): Promise<void> {
  const distinct = uniqueBy(transfers, ({ transaction, index }) => `${transaction} ${index}`)
  for (const some of chunked(distinct, ROWS_PER_INSERT)) {
    const rows = some.map((transfer) => ({
      ...transfer,
      network,
      at: new Date(transfer.at),
      amount: String(transfer.amount),
    }))
    await db.$executeRaw`
      INSERT INTO transfers SELECT * FROM json_populate_recordset(NULL::transfers, ${JSON.stringify(rows)}::json)
      ON CONFLICT (network, transaction, index) DO UPDATE
      SET evidence = excluded.evidence, payer = excluded.payer, facilitator = excluded.facilitator
      WHERE transfers.evidence IS NULL AND excluded.evidence IS NOT NULL`
  }
}

/** Notes when each buyer first and last paid one of the sellers. */
export async function notePayers(db: Queries, network: string, sellers: string[]): Promise<void> {
  await db.$executeRaw`
    INSERT INTO payers (network, address, first_paid_at, last_paid_at)
    SELECT ${network}, payer, first, last
    FROM (
      SELECT payer, min(at) AS first, max(at) AS last FROM transfers
      WHERE network = ${network} AND recipient = ANY (${sellers}::text[]) AND ${IS_PURCHASE} GROUP BY payer) AS seen
    WHERE NOT EXISTS (
      SELECT FROM payers WHERE (network, address) = (${network}, payer) AND first_paid_at <= first AND last_paid_at >= last)
    ON CONFLICT (network, address) DO UPDATE SET
      first_paid_at = least(payers.first_paid_at, excluded.first_paid_at),
      last_paid_at = greatest(payers.last_paid_at, excluded.last_paid_at)`
}

export function historyStart(asOf: Date): Date {
  return addDays(asOf, -DEMAND.historyDays)
}

/** The sellers' inflows that await a grade. Wallets take turns, and so do each one's senders, so that dust delays little. */
export async function loadUngraded(
  db: Queries,
  network: string,
  run: Run,
  limit: number,
): Promise<Transfer[]> {
  const sellers = await loadSellerAddresses(db, network, run)
  const rows = await db.$queryRaw<(Omit<Transfer, 'amount'> & { amount: string })[]>`
    SELECT transaction, index, position::float8, (extract(epoch FROM at) * 1000)::float8 AS at,
      sender, recipient, amount::text, evidence, payer, facilitator
    FROM (
      SELECT *, row_number() OVER (PARTITION BY recipient, sender ORDER BY amount DESC, position DESC) AS nth
      FROM transfers WHERE network = ${network} AND recipient = ANY (${sellers}::text[]) AND evidence IS NULL) AS waiting
    ORDER BY row_number() OVER (PARTITION BY recipient ORDER BY nth, waiting.amount DESC, waiting.position DESC), recipient
    LIMIT ${limit}`
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }))
}

export async function loadFirstPayments(
  db: Queries,
  network: string,
  asOf: Date,
  addresses: Numbering<string>,
): Promise<Map<string, number>> {
  const payers = await db.$queryRaw<{ address: string; at: number }[]>`
    SELECT address, round(date_part('epoch', first_paid_at) * 1000) AS at FROM payers
    WHERE network = ${network} AND last_paid_at > ${historyStart(asOf)}`
  return new Map(payers.map(({ address, at }) => [addresses.share(address), at]))
}
