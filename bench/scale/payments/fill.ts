// Evidence only: what a month of scans would have stored. Every figure is left to the real pipeline.
import type { Run } from '@/lib/core/run'
import { DAY_MS } from '@/lib/core/time'
import type { Database, Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'
import { IS_PURCHASE } from '@/lib/payments/transfers'
import type { Size } from '../figure'
import { inBulk } from '../index/bulk'
import { CHAINS, type Chain, tipOf } from './chains'
import { planMarket } from './market'
import { planMovements } from './movements'

const PATIENCE_MS = 3_600_000
const CALL_GAP_MS = 2000
/** As far as the first scan looked back from the start of the history. */
const READ_DAYS = DEMAND.historyDays + 2 * DEMAND.windowDays

/** In the scanner's order: night by night, and within a night by groups of wallets. */
async function writeTransfers(db: Queries, chain: Chain, asOf: Date): Promise<void> {
  const { network, blockMs, indexes } = chain
  const tip = tipOf(chain, asOf)
  await db.$executeRaw`
    INSERT INTO transfers (network, transaction, index, position, at, sender, recipient, amount, evidence, payer)
    SELECT ${network}, pg_temp.transaction_of((id * 100000 + nth)::text),
      floor(pg_temp.chance(id * 100000 + nth, 20) * ${indexes}::int), position,
      to_timestamp(position * ${blockMs}::int / 1000), sender, recipient, amount, evidence,
      CASE WHEN evidence = 'escrow' THEN NULL ELSE sender END
    FROM (
      SELECT *, row_number() OVER (ORDER BY floor(ago) DESC, hashtext(recipient) & 15, ago DESC, sender, recipient) AS id
      FROM movements) AS ordered,
      generate_series(0, count - 1) AS nth,
      LATERAL (SELECT least(${tip.position}::bigint,
        (${tip.position}::bigint - (ago * ${DAY_MS}::int - nth * ${CALL_GAP_MS}::int) / ${blockMs}::int)::bigint) AS position
      ) AS placed`
}

async function writePayers(db: Queries, { network }: Chain): Promise<void> {
  await db.$executeRaw`
    INSERT INTO payers (network, address, first_paid_at, last_paid_at)
    SELECT ${network}, payer, min(at), max(at) FROM transfers WHERE network = ${network} AND ${IS_PURCHASE}
    GROUP BY payer ORDER BY min(at), payer`
}

/** Every address has been read whole, up to the tip, by the last run before `asOf`. */
async function writeWatches(db: Queries, chain: Chain, asOf: Date): Promise<void> {
  const { network, blockMs } = chain
  const tip = tipOf(chain, asOf)
  const since = tip.at - READ_DAYS * DAY_MS
  const spans = JSON.stringify([{ from: since / blockMs + 1, to: tip.position, since, until: tip.at }])
  await db.$executeRaw`
    INSERT INTO watches (network, address, direction, role, depth, spans, wanted_in, read_in)
    SELECT DISTINCT ON (address, direction) ${network}, address, direction, role, depth, ${spans}::jsonb, run, run
    FROM (
      SELECT address, direction, 'seller' AS role, 0 AS depth FROM sellers, unnest(ARRAY['in', 'out']) AS direction
      UNION ALL SELECT address, 'in', 'payer', 1 FROM payers WHERE network = ${network}
      UNION ALL SELECT recipient, 'in', 'funder', 2 FROM movements WHERE evidence IS NULL AND ago = 31
      UNION ALL SELECT sender, 'out', 'onward', 1 FROM movements WHERE evidence IS NULL AND sender IN (
        SELECT recipient FROM movements WHERE evidence IS NULL AND sender IN (SELECT address FROM sellers))
      ) AS watched, (SELECT coalesce(max(id), 0) AS run FROM runs WHERE as_of < ${asOf}) AS last
    ORDER BY address, direction, depth`
}

async function fillChain(db: Queries, chain: Chain, transfers: number, asOf: Date): Promise<void> {
  await planMarket(db, chain, transfers)
  await planMovements(db, chain, transfers)
  await writeTransfers(db, chain, asOf)
  await writePayers(db, chain)
  await writeWatches(db, chain, asOf)
  await db.$executeRaw`DROP TABLE exchanges, sellers, buyers, visits, shills, movements`
}

/** Stores a month of transfers up to `asOf`, for the wallets and prices in `quotes`, with their payers and watches. */
export async function fillPayments(db: Database, size: Size, asOf: Date): Promise<void> {
  const quoted = await db.quote.groupBy({ by: ['network'], where: { amount: { gt: 0 } } })
  const chains = CHAINS.filter(({ network }) => quoted.some((quote) => quote.network === network))
  const shares = chains.reduce((sum, { share }) => sum + share, 0)
  const fill = async (tx: Queries): Promise<void> => {
    await tx.$executeRaw`SET LOCAL work_mem = '256MB'`
    for (const chain of chains)
      await fillChain(tx, chain, Math.round((size.transfers * chain.share) / shares), asOf)
  }
  await inBulk(db, 'transfers', () => db.$transaction(fill, { timeout: PATIENCE_MS }))
  // Autovacuum would have done this as the nights went by.
  await db.$executeRaw`VACUUM ANALYZE transfers, payers, watches`
}

/** Stores what an open run's scans leave when they end whole, so that `analyseNetwork` needs no chain. */
export async function finishScans(db: Queries, run: Run): Promise<void> {
  for (const chain of CHAINS) {
    const [key, end] = [
      { runId: run.id, network: chain.network },
      { status: 'ok', tip: { ...tipOf(chain, run.asOf) } },
    ]
    await db.scan.upsert({ where: { runId_network: key }, create: { ...key, ...end }, update: end })
  }
}
