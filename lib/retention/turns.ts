import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'

const SERVICES_PER_BATCH = 100
/** A night reads about this many nights' worth of probes, or this many probes if that is more. */
const NIGHTLY_READING = { nights: 6, probes: 1_000_000 }

/** Over how many nights the services are spread. Judging one reads all of its probes, so a large index takes turns. */
export function turnsFor(endpoints: number, keptDays: number): number {
  const reading = Math.max(NIGHTLY_READING.probes, NIGHTLY_READING.nights * endpoints)
  return Math.max(1, Math.ceil((endpoints * keptDays) / reading))
}

/** The next few services whose turn comes with this run. */
export async function servicesInTurn(db: Queries, run: Run, turns: number, after: string): Promise<string[]> {
  const turn = (await db.run.count({ where: { id: { lte: run.id }, publishedAt: { not: null } } })) % turns
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT service_id AS id FROM endpoints
    WHERE service_id > ${after} AND abs(hashtextextended(service_id, 0) % ${turns}) = ${turn}
    ORDER BY service_id LIMIT ${SERVICES_PER_BATCH}`
  return rows.map(({ id }) => id)
}
