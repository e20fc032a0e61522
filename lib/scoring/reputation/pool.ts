import { isNoWork, isScored, type ScoredOutcome } from '@/lib/protocols/reputation/outcomes'
import type { Observation } from './events'
import { isOwnWord } from './record'

export type PoolEvent = Observation & { outcome: ScoredOutcome }

export function isInPool(verdict: Observation): verdict is PoolEvent {
  return verdict.excluded === null && isScored(verdict.outcome)
}

/**
 * An engagement's check of the work outranks what the transport saw.
 * What policy excludes displaces no score, and an agent's own word displaces nothing.
 */
function rankOf(fact: Observation): number {
  if (isOwnWord(fact)) return -1
  if (fact.outcome === null) return 0
  return (fact.kind === 'engagement' ? 2 : 1) + (fact.excluded === null ? 2 : 0)
}

/** An interaction of which more than one thing may have been said. */
interface Retold {
  attestation: Observation | null
  /** The fact that ranks highest so far, and its place among the verdicts. */
  fact?: Observation
  place?: number
}

function retoldIn(observations: readonly Observation[]): Map<number, Retold> {
  const retold = new Map<number, Retold>()
  for (const seen of observations) {
    if (seen.kind === 'attested' && isScored(seen.outcome))
      retold.set(seen.interaction, { attestation: seen })
    else if (seen.kind === 'engagement' && !retold.has(seen.interaction))
      retold.set(seen.interaction, { attestation: null })
  }
  return retold
}

/** The last word on each of one capability's interactions and probes. An attestation takes its fact's age. */
export function verdictsOf(observations: readonly Observation[]): Observation[] {
  const retold = retoldIn(observations)
  const verdicts: Observation[] = []
  for (const seen of observations) {
    if (seen.kind === 'attested' || seen.kind === 'excluded') continue
    const told = retold.get(seen.interaction)
    if (!told) {
      verdicts.push(seen)
    } else if (!told.fact || rankOf(seen) >= rankOf(told.fact)) {
      const attestation = isNoWork(seen.outcome) ? null : told.attestation
      told.fact = seen
      told.place ??= verdicts.length
      verdicts[told.place] = attestation ? { ...attestation, endedAt: seen.endedAt } : seen
    }
  }
  return verdicts
}
