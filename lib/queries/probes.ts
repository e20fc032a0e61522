import type { Reason, Verdict } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import type { Observation } from '@/lib/protocols/observation'
import type { Warning } from '@/lib/protocols/warnings'
import { type Outcome, outcomeOf } from '@/lib/scoring/uptime'
import type { Edition } from './edition'
import type { Slice } from './services'

export interface ProbeView {
  asOf: string
  probedAt: string
  verdict: Verdict
  reason: Reason
  detail: string
  outcome: Outcome
  status: number | null
  latencyMs: number | null
  excerpt: string
  curl: string
  warnings: Warning[]
  observation: Observation | null
}

/** An endpoint's probes up to the edition, newest first. */
export async function listProbes(
  { db, config }: { db: Database; config: { sandboxPort: number | null } },
  edition: Edition,
  endpointId: number,
  { offset, limit }: Slice,
): Promise<{ probes: ProbeView[]; total: number }> {
  const where = { endpointId, runId: { lte: edition.id } }
  const [rows, total] = await Promise.all([
    db.probe.findMany({
      where,
      include: { observation: true, run: { select: { asOf: true } } },
      orderBy: { runId: 'desc' },
      skip: offset,
      take: limit,
    }),
    db.probe.count({ where }),
  ])
  // The sandbox's hosts are in no DNS, and its port changes with each start.
  const route =
    config.sandboxPort === null ? '' : ` --noproxy '*' --connect-to ::127.0.0.1:${config.sandboxPort}`
  const probes = rows.map(
    ({
      run,
      probedAt,
      verdict,
      reason,
      detail,
      status,
      latencyMs,
      excerpt,
      curl,
      warnings,
      observation,
    }) => ({
      asOf: run.asOf.toISOString(),
      probedAt: probedAt.toISOString(),
      verdict: verdict as Verdict,
      reason: reason as Reason,
      detail,
      outcome: outcomeOf(reason as Reason),
      status,
      latencyMs,
      excerpt,
      curl: curl + route,
      warnings: warnings as Warning[],
      observation: (observation?.body ?? null) as Observation | null,
    }),
  )
  return { probes, total }
}
