import type { Slice } from '@/lib/core/collections'
import type { Database, Prisma } from '@/lib/db/client'
import type { Tier } from '@/lib/scoring/rules'
import type { Edition } from './edition'
import { loadRunTimes } from './run-times'

/** Where one published run placed a service. */
export interface PastRating {
  run: number
  asOf: string
  rank: number | null
  tier: Tier
  trust: { score: number | null; coverage: number }
  agentRank: { score: number | null; coverage: number | null; ceiling: number | null }
  tierChange: { from: Tier; reason: string } | null
}

export interface PastRatings {
  ratings: PastRating[]
  total: number
}

function viewOf(row: Prisma.PastRatingGetPayload<object>, asOf: string): PastRating {
  return {
    run: row.runId,
    asOf,
    rank: row.rank,
    tier: row.tier as Tier,
    trust: { score: row.score, coverage: row.coverage },
    agentRank: { score: row.agentRank, coverage: row.agentCoverage, ceiling: row.agentCeiling },
    tierChange: row.formerTier ? { from: row.formerTier as Tier, reason: row.changeReason ?? '' } : null,
  }
}

/** One service's ratings up to an edition, newest first. */
export async function listPastRatings(
  db: Database,
  edition: Edition,
  { serviceId, changesOnly }: { serviceId: string; changesOnly?: boolean },
  { offset, limit }: Slice,
): Promise<PastRatings> {
  const where = { serviceId, runId: { lte: edition.id }, ...(changesOnly && { formerTier: { not: null } }) }
  const [rows, total] = await Promise.all([
    db.pastRating.findMany({ where, orderBy: { runId: 'desc' }, skip: offset, take: limit }),
    db.pastRating.count({ where }),
  ])
  const times = await loadRunTimes(db, edition)
  return { ratings: rows.map((row) => viewOf(row, times.get(row.runId)?.iso ?? '')), total }
}
