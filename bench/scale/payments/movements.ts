// What moves in a planned market. A movement is `count` equal transfers, some seconds apart.
import { Prisma, type Queries } from '@/lib/db/client'
import { BATCH_ESCROW } from '@/lib/protocols/evm/usdc-logs'
import type { Chain } from './chains'

/** Each gives a sender, a recipient, an amount and the days before the tip, of transfers that are no payments. */
const PLAIN = [
  // Most payers are funded from an exchange before they first pay, and some top up.
  Prisma.sql`
    SELECT CASE WHEN buyer % 10 < 7 THEN exchanges.address ELSE pg_temp.address_of('owner' || buyer / 30) END, payer,
      1000000 * (1 + floor(50 * pg_temp.chance(buyer * 100::bigint + nth, 10) ^ 3)),
      (first + 0.5) * CASE WHEN nth = 1 THEN 1 ELSE pg_temp.chance(buyer * 100::bigint + nth, 11) END
    FROM (SELECT buyer, payer, max(ago) AS first FROM visits WHERE buyer % 10 < 9 GROUP BY 1, 2) AS funded
      JOIN exchanges ON n = buyer / 10 % 9,
      generate_series(1, least(floor(pg_temp.chance(buyer, 12) ^ -0.4), 50)::int) AS nth`,
  // The rest are set up by an owner, who has been to an exchange.
  Prisma.sql`
    SELECT exchanges.address, pg_temp.address_of('owner' || buyers.n / 30), 500000000, 31
    FROM buyers JOIN exchanges ON exchanges.n = buyers.n / 30 % 9 WHERE buyers.n % 120 = 0`,
  // Refunds.
  Prisma.sql`SELECT wallet, payer, price, ago - 0.09 FROM visits WHERE seller % 5 = 1 AND pg_temp.chance(id, 13) < 0.05`,
  // Dust, and transfers of nothing.
  Prisma.sql`
    SELECT pg_temp.address_of('duster' || id % 5003), wallet, id % 2, ago - 0.05
    FROM visits WHERE pg_temp.chance(id, 14) < 0.02`,
  // Sellers sweep their takings each week, and those go on to an exchange.
  Prisma.sql`
    SELECT hop.sender, hop.recipient, 1000000 + takings, week * 7 + hop.ago
    FROM (SELECT seller, wallet, floor(ago / 7) AS week, sum(price) AS takings FROM visits GROUP BY 1, 2, 3) AS weeks
      JOIN exchanges ON n = seller % 9,
      LATERAL (VALUES (wallet, pg_temp.address_of('treasury' || seller), 0.08),
        (pg_temp.address_of('treasury' || seller), exchanges.address, 0.04)) AS hop (sender, recipient, ago)
    WHERE seller % 2 = 0`,
  // One seller in fifty each funds its shills, sends their money round by two hops, or has a swarm set up.
  Prisma.sql`SELECT wallet, shill, 40 * price, 20 FROM shills WHERE trick = 'funded'`,
  Prisma.sql`
    SELECT hop.sender, hop.recipient, 40 * price, hop.ago FROM shills,
      LATERAL (SELECT pg_temp.address_of('first' || shill), pg_temp.address_of('second' || shill)) AS mules (one, two),
      LATERAL (VALUES (wallet, one, 20), (one, two, 19.9), (two, shill, 19.8)) AS hop (sender, recipient, ago)
    WHERE trick = 'loop'`,
  Prisma.sql`SELECT pg_temp.address_of('herder' || wallet), shill, 40 * price, 20 FROM shills WHERE trick = 'swarm'`,
]

async function plantShills(db: Queries): Promise<void> {
  await db.$executeRaw`
    CREATE TEMP TABLE shills ON COMMIT DROP AS
    SELECT n * 100 + nth AS id, trick, address AS wallet, prices[1] AS price,
      CASE trick WHEN 'self' THEN address ELSE pg_temp.address_of('shill' || n || ' ' || nth) END AS shill
    FROM sellers
      JOIN (VALUES (7, 'self', 1), (8, 'funded', 3), (9, 'loop', 3), (12, 'swarm', 25)) AS tricks (place, trick, wallets)
        ON n % 50 = place,
      generate_series(1, wallets) AS nth`
}

/** Fills the temporary table `movements` with exactly so many transfers, by scaling the calls of each visit. */
export async function planMovements(db: Queries, chain: Chain, transfers: number): Promise<void> {
  const [usual, rare] = chain.evidence
  await plantShills(db)
  await db.$executeRaw`
    CREATE TEMP TABLE movements (
      sender text, recipient text, amount bigint, ago float8, count int DEFAULT 1, evidence text) ON COMMIT DROP`
  for (const plain of PLAIN)
    await db.$executeRaw`INSERT INTO movements (sender, recipient, amount, ago) ${plain}`
  // Only what reaches a seller is graded.
  await db.$executeRaw`UPDATE movements SET evidence = 'plain' WHERE recipient IN (SELECT address FROM sellers)`
  await db.$executeRaw`
    INSERT INTO movements
    SELECT shill, wallet, price, day + 0.1 + 0.8 * pg_temp.chance(id, day), 4, ${usual}
    FROM shills, generate_series(0, 12, 4) AS day`
  if (usual === 'eip3009')
    await db.$executeRaw`
      INSERT INTO movements SELECT ${BATCH_ESCROW}, address, prices[1] * (day + 2), day + pg_temp.chance(n, day), 1, 'escrow'
      FROM sellers, generate_series(0, 29, 3) AS day WHERE n % 40 = 3`
  await db.$executeRaw`
    WITH spare AS (
      SELECT greatest(${transfers}::int - (SELECT sum(count) FROM movements) - count(*), 0)::bigint AS calls,
        greatest(sum(weight), 1) AS weights FROM visits)
    INSERT INTO movements
    SELECT payer, wallet, price, ago, 1 + upto * calls / weights - (upto - weight) * calls / weights,
      CASE WHEN buyer % 16 = 0 THEN ${rare} ELSE ${usual} END
    FROM (SELECT *, sum(weight) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) AS upto FROM visits) AS running, spare`
}
