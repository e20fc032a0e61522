import type { Slice } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import type { Standing } from '@/lib/protocols/reputation/reports'
import type { Edition } from './edition'

export interface CapabilitySummary {
  capability: string
  agents: number
  rated: number
}

/** Those with the most RATED agents first. */
export async function listCapabilities(
  db: Database,
  edition: Edition,
  { offset, limit }: Slice,
): Promise<{ capabilities: CapabilitySummary[]; total: number }> {
  const [capabilities, [all]] = await Promise.all([
    db.$queryRaw<CapabilitySummary[]>`
      SELECT capability, count(*)::int AS agents, count(lcb)::int AS rated FROM capability_ranks
      WHERE run_id = ${edition.id} GROUP BY capability
      ORDER BY rated DESC, agents DESC, capability OFFSET ${offset} LIMIT ${limit}`,
    db.$queryRaw<{ total: number }[]>`
      SELECT count(DISTINCT capability)::int AS total FROM capability_ranks WHERE run_id = ${edition.id}`,
  ])
  return { capabilities, total: all?.total ?? 0 }
}

export interface RankedAgent {
  /** Null unless it is RATED. Equal bounds share a rank. */
  rank: number | null
  subject: string
  standing: Standing
}

/** By lower bound. The UNPROVEN follow every RATED agent, and the WITHDRAWN come last. */
export async function listRanking(
  db: Database,
  edition: Edition,
  capability: string,
  { offset, limit }: Slice,
): Promise<{ agents: RankedAgent[]; total: number }> {
  const [agents, total] = await Promise.all([
    db.$queryRaw<RankedAgent[]>`
      SELECT CASE WHEN lcb IS NOT NULL THEN rank() OVER (ORDER BY lcb DESC NULLS LAST)::int END AS rank, subject, standing
      FROM capability_ranks WHERE run_id = ${edition.id} AND capability = ${capability}
      ORDER BY lcb DESC NULLS LAST, standing->>'state' = 'WITHDRAWN', standing->'n_eff' DESC, subject
      OFFSET ${offset} LIMIT ${limit}`,
    db.capabilityRank.count({ where: { runId: edition.id, capability } }),
  ])
  return { agents, total }
}
