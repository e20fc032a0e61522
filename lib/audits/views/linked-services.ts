import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { serviceIdOf } from '@/lib/protocols/service-id'
import type { Tier } from '@/lib/scoring/rules'

export interface LinkedService {
  id: string
  name: string
  tier: Tier
  score: number | null
  /** The addresses of it that the content calls. */
  calls: string[]
}

/** The rated services among the addresses that a skill calls, as a published run has them. */
export async function linkServices(
  db: Queries,
  runId: number | null,
  calls: string[],
): Promise<LinkedService[]> {
  if (runId === null || calls.length === 0) return []
  const callsOf = groupBy(
    calls.filter((call) => URL.canParse(call)),
    (call) => serviceIdOf(new URL(call)),
  )
  const rated = await db.serviceRating.findMany({
    where: { runId, serviceId: { in: [...callsOf.keys()] } },
    select: { serviceId: true, name: true, tier: true, score: true },
    orderBy: { serviceId: 'asc' },
  })
  return rated.map(({ serviceId: id, name, tier, score }) => ({
    ...{ id, name, tier: tier as Tier, score },
    calls: callsOf.get(id) ?? [],
  }))
}
