import { loggable } from '@/lib/core/log'
import { PAYMENT_SOURCE_IDS, PAYMENT_SOURCES } from '@/lib/core/sources'
import type { Queries } from '@/lib/db/client'

export type SourceStatus = 'running' | 'ok' | 'partial' | 'failed' | 'needs_key'

/** How one feed, chain or lookup went in one run. */
export interface SourceOutcome {
  runId: number
  source: string
  /** The source's id, unless it has several feeds. */
  feed: string
  status: SourceStatus
  problem: string | null
  /** A feed's pages, or the calls to a chain or a lookup. */
  requests: number
}

export function isFailing({ status }: { status: string }): boolean {
  return status === 'failed' || status === 'partial'
}

/** From what the stages keep for themselves, so a run that was never published has them too. */
export async function loadSourceOutcomes(db: Queries, runIds: number[]): Promise<SourceOutcome[]> {
  const rows = await db.$queryRaw<SourceOutcome[]>`
    SELECT run_id AS "runId", source, feed, status, problem, requests FROM (
      SELECT 1 AS kind, run_id, source, feed, status, problem, pages AS requests FROM sweeps
      UNION ALL SELECT 2, run_id, network, network, status, problem, calls FROM scans
      UNION ALL SELECT 3, run_id, source, source, status, problem, calls FROM lookups
    ) AS outcomes WHERE run_id = ANY (${runIds}::int[]) ORDER BY kind, source, feed, run_id DESC`
  return rows.map((row) => {
    const chain = PAYMENT_SOURCE_IDS.find((id) => PAYMENT_SOURCES[id].network === row.source)
    return {
      ...row,
      ...(chain && { source: chain, feed: chain }),
      problem: row.problem && loggable(row.problem),
    }
  })
}
