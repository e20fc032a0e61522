import { groupBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import type { Standing } from '@/lib/protocols/reputation/reports'
import type { ReputationEvidence } from '@/lib/scoring/evidence'
import { reputationEvidenceOf } from '@/lib/scoring/reputation/proven'

/** A function that gives what the run's ranking says of any of these services. */
export async function loadReputations(
  db: Queries,
  run: Run,
  ids: string[],
): Promise<(id: string) => ReputationEvidence | null> {
  const rows = await db.capabilityRank.findMany({
    where: { runId: run.id, subject: { in: ids } },
    orderBy: { capability: 'asc' },
  })
  const ranks = groupBy(rows, ({ subject }) => subject)
  return (id) =>
    reputationEvidenceOf((ranks.get(id) ?? []).map(({ standing }) => standing as unknown as Standing))
}
