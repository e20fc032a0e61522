import type { Run } from '@/lib/core/run'
import { REASONS } from '@/lib/core/verdicts'
import { type Database, Prisma } from '@/lib/db/client'

export const NIGHTS = 30
const HOST_BUDGET = 300
const VERDICTS = JSON.stringify(
  Object.fromEntries(Object.entries(REASONS).map(([reason, { verdict }]) => [reason, verdict])),
)

/** A number from 0 to 99 that depends only on these values. */
function percentOf(values: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(abs(hashtext(concat_ws(' ', ${values})) % 100))`
}

/**
 * Decides how each endpoint behaves. They have been listed for 15 to 30 nights, and about one in 500 changes its
 * price or its tools each night. `bench.shown` must hold the hashes of what each shows.
 */
export async function castCharacters(db: Database): Promise<void> {
  await db.$executeRaw`
    CREATE TABLE bench.characters AS
    SELECT id, protocol, href, host, before, after, 1 + id * 7 % 16 AS first_night,
      1 + abs(hashtext(href) % 500) AS change_night, ${percentOf(Prisma.sql`host`)} AS host_kind,
      ${percentOf(Prisma.sql`href, 'gone'`)} < 8 AND protocol = 'x402' AS is_gone,
      row_number() OVER (PARTITION BY host ORDER BY id) AS place, count(*) OVER (PARTITION BY host) AS siblings
    FROM endpoints JOIN bench.shown USING (href) ORDER BY host, id`
}

/** Stores a night's probes as the prober would: a host's together, and after those of the night before. */
export async function probeNight(db: Database, run: Run): Promise<void> {
  const night = Prisma.sql`${run.id}::int`
  await db.$executeRaw`
    INSERT INTO probes (endpoint_id, run_id, verdict, reason, detail, status, latency_ms, excerpt, curl, warnings, observation_hash, probed_at)
    SELECT id, ${night}, ${VERDICTS}::jsonb ->> reason, reason, '',
      CASE WHEN reason = 'ok' THEN CASE protocol WHEN 'x402' THEN 402 ELSE 200 END END,
      CASE WHEN reason = 'ok' THEN 40 + 6 * host_kind + (id + 37 * ${night}) % 90 END,
      CASE WHEN reason = 'ok' THEN repeat(before, 14) ELSE '' END,
      'curl -i -A AssayBot -H ''accept: application/json'' ' || href, '{}',
      CASE WHEN reason = 'ok' THEN CASE WHEN ${night} < change_night THEN before ELSE after END END, ${run.asOf}
    FROM bench.characters, LATERAL (
      SELECT CASE
        WHEN place > ${HOST_BUDGET - 60} AND (place + 60 * ${night}) % greatest(siblings - ${HOST_BUDGET - 60}, 1) >= 60 THEN 'host_budget'
        WHEN host_kind < 10 THEN 'dns'
        WHEN host_kind < 13 AND ${night} > 16 + id % 14 THEN 'connection'
        WHEN host_kind < 25 AND ${percentOf(Prisma.sql`host, ${night}`)} < 25 THEN 'timeout'
        WHEN host_kind >= 90 AND protocol = 'mcp' THEN 'auth'
        WHEN is_gone THEN 'not_found' ELSE 'ok' END AS reason OFFSET 0) AS ended
    WHERE first_night <= ${night}`
}
