import type { Facts, PromiseRecord } from '@/lib/protocols/reputation/reports'
import type { Enrolment } from './enrolment'
import type { Observation } from './events'
import { isOwnWord } from './record'
import { shareOf, windowStart } from './shares'

/** What others have seen of a subject within the window, whatever the capability. */
export function recentFacts(observations: readonly Observation[], now: number): Observation[] {
  const since = windowStart(now)
  return observations.filter(
    (seen) =>
      seen.endedAt > since && seen.kind !== 'attested' && seen.kind !== 'excluded' && !isOwnWord(seen),
  )
}

/** By nearest rank, so that each is a time that was observed. */
function percentilesOf(latencies: number[]): Facts['latency_ms'] {
  const sorted = Uint32Array.from(latencies).sort()
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0
  return sorted.length === 0 ? null : { p50: at(0.5), p95: at(0.95) }
}

export function factsOf(recent: readonly Observation[]): Facts {
  // A call and its engagement can both report one of these.
  const [violations, unstated] = [new Set<number>(), new Set<number>()]
  const latencies: number[] = []
  let [watched, reached, unavailable, waiting] = [0, 0, 0, 0]
  for (const { transport, latencyMs, outcome, interaction, mark } of recent) {
    if (outcome === 'CONTRACT') violations.add(interaction)
    if (outcome === 'REFUSED_UNSTATED') unstated.add(interaction)
    if (mark === 'input_required') waiting++
    if (transport === null) continue
    watched++
    if (outcome === 'UNAVAILABLE') unavailable++
    if (transport !== 'OK') continue
    reached++
    if (latencyMs !== null) latencies.push(latencyMs)
  }
  return {
    observations_90d: watched,
    reachability_90d: shareOf(reached, watched),
    latency_ms: percentilesOf(latencies),
    contract_violations_90d: violations.size,
    unstated_refusals_90d: unstated.size,
    unavailable_90d: shareOf(unavailable, watched),
    input_required_90d: waiting,
  }
}

/** A promise's record, with its text still a digest. */
export type PromiseFigures = Omit<PromiseRecord, 'text'> & { text_digest: string }

export function promisesOf(recent: readonly Observation[], { promises }: Enrolment): PromiseFigures[] {
  const counts = new Map(promises.map(({ id }) => [id, { checked: 0, held: 0 }]))
  for (const { checks } of recent) {
    if (checks === null) continue
    for (const [id, isHeld] of checks) {
      const count = counts.get(id)
      if (count) count.checked++
      if (count && isHeld) count.held++
    }
  }
  return promises.flatMap(({ isCurrent, ...promise }) => {
    const { checked = 0, held = 0 } = counts.get(promise.id) ?? {}
    const figures = { ...promise, held_90d: shareOf(held, checked), checks_90d: checked }
    if (isCurrent) return [figures]
    return checked > 0 ? [{ ...figures, retired: true as const }] : []
  })
}
