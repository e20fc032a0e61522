import { isNoWork, isScored, type ScoredOutcome } from '@/lib/protocols/reputation/outcomes'
import type { Observation } from './events'

export type PoolEvent = Observation & { outcome: ScoredOutcome }

export function isInPool(verdict: Observation): verdict is PoolEvent {
  return verdict.excluded === null && isScored(verdict.outcome)
}

/** An engagement's check of the work outranks what the transport saw. What policy excludes displaces no score. */
function rankOf(fact: Observation): number {
  if (fact.outcome === null) return 0
  return (fact.kind === 'engagement' ? 2 : 1) + (fact.excluded === null ? 2 : 0)
}

interface Dispute {
  fact: Observation | null
  attestation: Observation | null
}

/** Most interactions have one fact and nothing else, so only the others are looked up. */
function disputesIn(observations: readonly Observation[]): Map<number, Dispute> {
  const disputes = new Map<number, Dispute>()
  for (const seen of observations) {
    if (seen.kind === 'attested' && isScored(seen.outcome))
      disputes.set(seen.interaction, { fact: null, attestation: seen })
    else if (seen.kind === 'engagement' && !disputes.has(seen.interaction))
      disputes.set(seen.interaction, { fact: null, attestation: null })
  }
  if (disputes.size === 0) return disputes
  for (const seen of observations) {
    const dispute =
      seen.kind === 'attested' || seen.kind === 'excluded' ? null : disputes.get(seen.interaction)
    if (dispute && (!dispute.fact || rankOf(seen) >= rankOf(dispute.fact))) dispute.fact = seen
  }
  return disputes
}

/** The last word on each of one capability's interactions and probes. An attestation takes its fact's age. */
export function verdictsOf(observations: readonly Observation[]): Observation[] {
  const disputes = disputesIn(observations)
  const verdicts: Observation[] = []
  for (const seen of observations) {
    if (seen.kind === 'attested' || seen.kind === 'excluded') continue
    const dispute = disputes.get(seen.interaction)
    if (dispute && dispute.fact !== seen) continue
    const attestation = isNoWork(seen.outcome) ? null : dispute?.attestation
    verdicts.push(attestation ? { ...attestation, endedAt: seen.endedAt } : seen)
  }
  return verdicts
}
