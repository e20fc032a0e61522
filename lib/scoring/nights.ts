import { groupBy, median } from '@/lib/core/collections'
import type { Reason } from '@/lib/core/verdicts'
import { type Outcome, outcomeOf } from './uptime'

export interface ProbeRecord {
  run: number
  endpoint: number
  reason: Reason
  latencyMs: number | null
}

export interface Night {
  run: number
  outcome: Outcome
  /** The reason of a probe that had this outcome. */
  reason: Reason
  /** The median over the endpoints that confirmed. */
  latencyMs: number | null
}

const BEST_FIRST: Outcome[] = ['up', 'gated', 'down', 'skipped']

/** A free answer is not counted either, but it was measured: a parked domain answers everything with 200. */
function isUnmeasured(reason: Reason): boolean {
  return outcomeOf(reason) === 'skipped' && reason !== 'no_challenge'
}

function bestOf(probes: ProbeRecord[]): ProbeRecord {
  const rank = ({ reason }: ProbeRecord): number => BEST_FIRST.indexOf(outcomeOf(reason))
  return probes.reduce((best, probe) => (rank(probe) < rank(best) ? probe : best))
}

/**
 * A service's outcome in each run, oldest first. It is up if any endpoint is. Otherwise the endpoints that have
 * confirmed before speak for it, so that neither a stranger's bogus listing nor a long-dead route can turn a night
 * that we could not measure into a failure.
 */
export function nightsOf(probes: readonly ProbeRecord[]): Night[] {
  /** For each endpoint that has ever confirmed, whether its last counted probe did. */
  const isWorking = new Map<number, boolean>()
  const runs = [...groupBy(probes, ({ run }) => run)].sort(([one], [other]) => one - other)
  return runs.map(([run, all]) => {
    const confirmed = all.filter(({ reason }) => reason === 'ok')
    const established = all.filter(({ endpoint }) => isWorking.has(endpoint))
    const unmeasured = established.filter(
      ({ endpoint, reason }) => isWorking.get(endpoint) && isUnmeasured(reason),
    )
    const { reason } = bestOf([confirmed, unmeasured, established].find((voices) => voices.length > 0) ?? all)

    for (const probe of established)
      if (outcomeOf(probe.reason) === 'down') isWorking.set(probe.endpoint, false)
    for (const { endpoint } of confirmed) isWorking.set(endpoint, true)
    return {
      run,
      outcome: outcomeOf(reason),
      reason,
      latencyMs: median(confirmed.map(({ latencyMs }) => latencyMs).filter((ms) => ms !== null)),
    }
  })
}
