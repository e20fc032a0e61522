import type { Slice } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { readEnrolmentEntries } from '@/lib/ledger/read'
import type { Standing } from '@/lib/protocols/reputation/reports'
import type { Edition } from './edition'

export const ENROLMENT_ACTS = ['enrolled', 'rejoined', 'amended', 'withdrew'] as const

export interface EnrolmentStep {
  seq: number
  at: string
  act: (typeof ENROLMENT_ACTS)[number]
  key: string
  /** It differs from the key of the act before. */
  isNewKey: boolean
  /** These four are null for a withdrawal. */
  keySource: string | null
  capabilities: string[] | null
  promises: string[] | null
  competitors: string[] | null
  /** Of a withdrawal. */
  effectiveAt: string | null
}

/** Oldest first. Nothing ever leaves it. */
export async function listEnrolmentHistory(db: Database, subject: string): Promise<EnrolmentStep[]> {
  const entries = (await readEnrolmentEntries(db, [subject])).get(subject) ?? []
  return entries.map((entry, index) => {
    const declared = entry.action === 'withdrew' ? null : entry.detail
    return {
      seq: entry.seq,
      at: entry.at,
      act: entry.action === 'enrolled' && index > 0 ? 'rejoined' : entry.action,
      key: entry.detail.key,
      isNewKey: index > 0 && entry.detail.key !== entries[index - 1]?.detail.key,
      keySource: declared?.key_source ?? null,
      capabilities: declared?.capabilities ?? null,
      promises: declared?.promises.map(({ id }) => id) ?? null,
      competitors: declared?.competitors ?? null,
      effectiveAt: entry.action === 'withdrew' ? entry.detail.effective_at : null,
    }
  })
}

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
