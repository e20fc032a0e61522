import type { Database } from '@/lib/db/client'
import type { PaymentOption } from '@/lib/protocols/x402/options'

const ENDPOINTS = 20_000

/** What requests are drawn from. */
export interface Sample {
  /** All that are ranked. */
  services: { id: string; description: string; category: string | null }[]
  /** An even sample, so a large host is asked about as much more often as it has more routes. */
  endpoints: { href: string; quote: PaymentOption | null }[]
}

export async function loadSample(db: Database): Promise<Sample> {
  const run = await db.run.findFirstOrThrow({
    where: { publishedAt: { not: null } },
    orderBy: { id: 'desc' },
  })
  return {
    services: await db.$queryRaw`
      SELECT service_id AS id, description, category FROM service_ratings
      WHERE run_id = ${run.id} AND is_listed ORDER BY service_id`,
    endpoints: await db.$queryRaw`
      SELECT href, (SELECT body -> 'options' -> 0 FROM observations WHERE hash = observation_hash) AS quote
      FROM (
        SELECT endpoint_id, observation_hash FROM endpoint_ratings WHERE run_id = ${run.id}
        ORDER BY hashint4(endpoint_id) LIMIT ${ENDPOINTS}) AS drawn
      JOIN endpoints ON id = endpoint_id ORDER BY id`,
  }
}
