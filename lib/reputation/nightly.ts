import type { Run } from '@/lib/core/run'
import { REASONS, type Reason } from '@/lib/core/verdicts'
import { type Draft, holdLedger, onceKey } from '@/lib/ledger/append'
import { noteSubjects } from '@/lib/ledger/subjects'
import type { Transport } from '@/lib/protocols/reputation/outcomes'
import type { StoredNight } from '@/lib/ratings/rate-service'
import { outcomeOf } from '@/lib/scoring/uptime'
import type { Bureau } from './bureau'

const SERVICES_PER_BATCH = 2000

/** Null for a night that was not measured, which says nothing of the service. One that asks for a login was reached. */
function transportOf(reason: Reason): Transport | null {
  const outcome = outcomeOf(reason)
  if (outcome !== 'down') return outcome === 'skipped' ? null : 'OK'
  if (reason === 'timeout') return 'TIMEOUT'
  return REASONS[reason].verdict === 'invalid' ? 'MALFORMED' : 'UNREACHABLE'
}

function factsOf({ config }: Bureau, run: Run, subject: string, night: StoredNight | null): Draft[] {
  const [nightRun, reason, latencyMs] = night ?? []
  const transport = nightRun === run.id && reason ? transportOf(reason) : null
  if (!transport) return []
  const time = run.asOf.toISOString()
  const detail = {
    source: 'nightly',
    interaction_id: `run-${run.id}`,
    reporter: config.publicUrl,
    started_at: time,
    ended_at: time,
    transport,
    ...(typeof latencyMs === 'number' && { latency_ms: latencyMs }),
    derived_outcome: null,
  } as const
  return [{ action: 'fact', subject, capability: null, detail, once: onceKey('nightly', run.id, subject) }]
}

/** Records a rated run's result for each service: a fact about reachability, never a verdict on its work. Safe to repeat. */
export async function recordNight(bureau: Bureau, run: Run): Promise<void> {
  for (let after = ''; ; ) {
    const services = await bureau.db.$queryRaw<{ id: string; night: StoredNight | null }[]>`
      SELECT service_id AS id, nights->-1 AS night FROM service_ratings
      WHERE run_id = ${run.id} AND service_id > ${after} ORDER BY service_id LIMIT ${SERVICES_PER_BATCH}`
    const ids = services.map(({ id }) => id)
    if (ids.length === 0) return
    await holdLedger(bureau.db, async ({ tx, append }) => {
      await noteSubjects(tx, ids, { knownSince: run.asOf, hasEvidence: false })
      await append(
        services.flatMap(({ id, night }) => factsOf(bureau, run, id, night)),
        bureau.now(),
      )
    })
    after = ids.at(-1) ?? ''
  }
}
