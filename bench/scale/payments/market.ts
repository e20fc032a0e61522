// Who pays whom. Times are in days before the tip, and chance is a hash, so that every build is the same.
import { Prisma, type Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'
import { KNOWN_CONDUITS } from '@/lib/payments/known-conduits'
import type { Chain } from './chains'

const TRANSFERS_PER_PAYER = 25
const MOST_CALLS_A_DAY = 3000

async function defineHelpers(db: Queries, chain: Chain): Promise<void> {
  await db.$executeRaw`
    CREATE OR REPLACE FUNCTION pg_temp.chance(n bigint, salt int) RETURNS float8 IMMUTABLE LANGUAGE sql
    AS 'SELECT ((hashint8extended(n, salt) & 4294967295) + 0.5::float8) / 4294967296'`
  for (const name of ['address', 'transaction'] as const)
    await db.$executeRaw`
      CREATE OR REPLACE FUNCTION pg_temp.${Prisma.raw(name)}_of(seed text) RETURNS text STABLE LANGUAGE sql
      AS $$SELECT ${chain[name]}$$`
}

/** One exchange in three is known by name, and the rest only by how they act. */
async function castParties(db: Queries, { network }: Chain, payers: number): Promise<void> {
  const named = KNOWN_CONDUITS.filter(({ kind }) => kind === 'exchange')
    .flatMap(({ addresses }) => addresses)
    .filter((address) => address.startsWith('0x') === network.startsWith('eip155:'))
  await db.$executeRaw`
    CREATE TEMP TABLE exchanges ON COMMIT DROP AS
    SELECT n, CASE WHEN n < 3 THEN (${named}::text[])[n + 1] ELSE pg_temp.address_of('exchange' || n) END AS address
    FROM generate_series(0, 8) AS n`
  await db.$executeRaw`
    CREATE TEMP TABLE sellers ON COMMIT DROP AS
    SELECT row_number() OVER (ORDER BY md5(wallet))::int - 1 AS n, wallet AS address,
      (array_agg(DISTINCT least(amount, 1e9)::bigint))[:8] AS prices
    FROM quotes WHERE network = ${network} AND amount > 0 GROUP BY wallet`
  // One seller in twenty buys from others with what it earns.
  await db.$executeRaw`
    CREATE TEMP TABLE buyers ON COMMIT DROP AS
    SELECT id AS n, coalesce(sellers.address, pg_temp.address_of('payer' || id)) AS address
    FROM generate_series(0, ${payers}::int - 1) AS id LEFT JOIN sellers ON sellers.n = id AND id % 20 = 19`
  await db.$executeRaw`ANALYZE exchanges, sellers, buyers`
}

/** A visit is one payer's calls to one seller on one day. Sellers, days and calls all have Pareto tails. */
async function planVisits(db: Queries): Promise<void> {
  await db.$executeRaw`
    CREATE TEMP TABLE visits ON COMMIT DROP AS
    WITH custom AS (
      SELECT DISTINCT n AS buyer,
        least(floor(5 * (pg_temp.chance(n * 1000::bigint + nth, 2) ^ (-1 / 0.6::float8) - 1)), 1e15)::bigint
          % (SELECT count(*) FROM sellers) AS seller
      FROM buyers, generate_series(1, least(floor(pg_temp.chance(n, 1) ^ (-1 / 1.7::float8)), 500)::int) AS nth)
    SELECT id, buyer, seller, buyers.address AS payer, sellers.address AS wallet,
      prices[1 + floor(pg_temp.chance(id, 4) ^ 3 * cardinality(prices))::int] AS price,
      (floor(pg_temp.chance(pair, 5) * 30)::int + nth * 7) % 30 + 0.1 + 0.89 * pg_temp.chance(id, 6) AS ago,
      least(floor(pg_temp.chance(id, 7) ^ (-1 / 1.1::float8)), ${MOST_CALLS_A_DAY}::int)::int - 1 AS weight
    FROM custom JOIN buyers ON buyers.n = buyer JOIN sellers ON sellers.n = seller,
      LATERAL (SELECT buyer * 1000000::bigint + seller AS pair) AS paired,
      generate_series(1, least(floor(pg_temp.chance(pair, 3) ^ (-1 / 1.4::float8)), ${DEMAND.historyDays}::int)::int) AS nth,
      LATERAL (SELECT pair * 32 + nth AS id) AS named`
  await db.$executeRaw`ANALYZE visits`
}

/** The payers, sellers and visits of a market of so many transfers, as temporary tables. */
export async function planMarket(db: Queries, chain: Chain, transfers: number): Promise<void> {
  await defineHelpers(db, chain)
  await castParties(db, chain, Math.ceil(transfers / TRANSFERS_PER_PAYER))
  await planVisits(db)
}
