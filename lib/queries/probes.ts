import type { Slice } from '@/lib/core/collections'
import type { Reason, Verdict } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import type { Observation } from '@/lib/protocols/observation'
import type { Warning } from '@/lib/protocols/warnings'
import { type Asked, loadProceedings, type Proceedings } from '@/lib/replies/proceedings'
import { type Outcome, outcomeOf } from '@/lib/scoring/uptime'
import type { Edition } from './edition'

export interface ProbeView {
  asOf: string
  probedAt: string
  verdict: Verdict
  reason: Reason
  detail: string
  /** A probe that a ruling has set aside keeps its verdict, and is not counted. */
  outcome: Outcome
  status: number | null
  latencyMs: number | null
  excerpt: string
  curl: string
  warnings: Warning[]
  observation: Observation | null
  proceedings: Proceedings
}

/** An endpoint's probes up to the edition, newest first. */
export async function listProbes(
  { db, config }: { db: Database; config: { sandboxPort: number | null } },
  edition: Edition,
  { id: endpointId, service }: { id: number; service: string },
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
  const asked = ({ runId }: { runId: number }): Asked => ({
    subjects: [service],
    target: { kind: 'probe', endpointId, runId },
  })
  const proceedingsOf = await loadProceedings(db, rows.map(asked))
  const probes = rows.map((row): ProbeView => {
    const { detail, status, latencyMs, excerpt } = row
    const [reason, proceedings] = [row.reason as Reason, proceedingsOf(asked(row))]
    return {
      asOf: row.run.asOf.toISOString(),
      probedAt: row.probedAt.toISOString(),
      verdict: row.verdict as Verdict,
      reason,
      detail,
      outcome: outcomeOf(proceedings.correction ? 'set_aside' : reason),
      status,
      latencyMs,
      excerpt,
      curl: row.curl + route,
      warnings: row.warnings as Warning[],
      observation: (row.observation?.body ?? null) as Observation | null,
      proceedings,
    }
  })
  return { probes, total }
}
