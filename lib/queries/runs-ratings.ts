import type { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import type { Database, Prisma } from '@/lib/db/client'
import type { Tier } from '@/lib/scoring/rules'
import type { Edition } from './edition'
import { searchWords, serviceFilters } from './filters'
import { keptByArguments } from './kept'

const PAGES_KEPT = 50

export const runFilters = serviceFilters.pick({ q: true, tier: true })
export type RunFilters = z.infer<typeof runFilters>

/** A service's headline figures as one run published them. */
export interface RunRating {
  id: string
  name: string
  /** Null if it was no longer listed. */
  rank: number | null
  tier: Tier
  trust: { score: number | null; coverage: number }
  /** Null if the run made it no scorecard. */
  agentRank: { score: number; coverage: number; ceiling: number } | null
  tierChange: { from: Tier; reason: string } | null
}

export interface RunRatings {
  ratings: RunRating[]
  total: number
}

function ratingOf(row: Prisma.PastRatingGetPayload<object>): RunRating {
  const { agentRank: score, agentCoverage: coverage, agentCeiling: ceiling, formerTier } = row
  return {
    id: row.serviceId,
    name: row.name,
    rank: row.rank,
    tier: row.tier as Tier,
    trust: { score: row.score, coverage: row.coverage },
    agentRank: score === null || coverage === null || ceiling === null ? null : { score, coverage, ceiling },
    tierChange: formerTier === null ? null : { from: formerTier as Tier, reason: row.changeReason ?? '' },
  }
}

async function readRunRatings(
  db: Database,
  run: Run,
  { q, tier, changed = false }: RunFilters & { changed?: boolean },
  { offset, limit }: Slice,
): Promise<RunRatings> {
  const where: Prisma.PastRatingWhereInput = {
    runId: run.id,
    tier,
    ...(changed ? { formerTier: { not: null } } : { rank: { not: null } }),
    AND: searchWords(q).map((word) => ({
      OR: [
        { serviceId: { contains: word, mode: 'insensitive' } },
        { name: { contains: word, mode: 'insensitive' } },
      ],
    })),
  }
  const [rows, total] = await Promise.all([
    db.pastRating.findMany({
      where,
      orderBy: [{ rank: 'asc' }, { serviceId: 'asc' }],
      skip: offset,
      take: limit,
    }),
    db.pastRating.count({ where }),
  ])
  return { ratings: rows.map(ratingOf), total }
}

/**
 * By rank. With `changed`, those whose tier changed, which may include some that were no longer listed. Each page
 * counts all of the run's rows, so the last few are kept.
 */
export const listRunRatings = keptByArguments('pages of past ratings', PAGES_KEPT, readRunRatings)

/** False for a run whose ratings were dropped before Assay began to keep them. */
export async function areRatingsKept(db: Database, { id, summary }: Edition): Promise<boolean> {
  if (summary.services === 0) return true
  return (
    (await db.pastRating.findFirst({
      where: { runId: id },
      select: { runId: true },
      orderBy: { rank: 'asc' },
    })) !== null
  )
}
