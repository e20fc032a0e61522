import type { PublicEvent } from '@/lib/protocols/reputation/excerpts'
import { isScored } from '@/lib/protocols/reputation/outcomes'
import { EXCLUSIONS } from '@/lib/protocols/reputation/policy'
import type { Event, Observation } from './events'

const iso = (time: number): string => new Date(time).toISOString()

/** Gives each different number the next of 1, 2, 3…, so that no two excerpts can be joined on them. */
function renumbering(): (id: number) => number {
  const numbers = new Map<number, number>()
  return (id) => {
    if (!numbers.has(id)) numbers.set(id, numbers.size + 1)
    return numbers.get(id) ?? 0
  }
}

/** How an agent's work went is public only for the time that it chose to be rated. A broken promise is a fact. */
function publicOutcome({ outcome, excluded }: Observation): string | null {
  return excluded === 'not_enrolled' && isScored(outcome) && outcome !== 'CONTRACT' ? 'WITHHELD' : outcome
}

function publish(seen: Observation, ids: { interaction_id: number; caller?: number }): PublicEvent {
  const { seq, kind, capability, excluded } = seen
  const outcome = publicOutcome(seen)
  const common = {
    capability,
    ...ids,
    ended_at: iso(seen.endedAt),
    excluded: excluded ?? undefined,
    promise_checks: seen.checks?.map(([promise_id, held]) => ({ promise_id, held })),
  }
  if (kind === 'probed') return { seq, action: kind, ...common, result: outcome ?? '' }
  if (kind === 'attested' || kind === 'excluded')
    return { seq, action: kind, ...common, outcome: outcome ?? '' }
  return {
    seq,
    action: 'fact',
    source: kind,
    ...common,
    derived_outcome: excluded ? null : outcome,
    excluded_outcome: (excluded && outcome) ?? undefined,
    transport: seen.transport ?? undefined,
    latency_ms: seen.latencyMs ?? undefined,
    mark: seen.mark ?? undefined,
  }
}

/** A list of competitors is public, so a caller's number beside such an exclusion would name it in all its events. */
const TELLING: readonly (string | null)[] = ['competitor', 'loop', 'self_dealing']

function isPublic(event: Event): boolean {
  return event.kind === 'excluded'
    ? Object.hasOwn(EXCLUSIONS, event.excluded ?? '')
    : event.kind !== 'stopped'
}

/** The events as anyone may see them. Stops and rejected attestations are for the subject alone. */
export function* anonymise(events: readonly Event[]): Generator<PublicEvent> {
  const [interactionOf, callerOf] = [renumbering(), renumbering()]
  const hidden = new Set(events.filter((event) => !isPublic(event)).map(({ seq }) => seq))
  for (const event of events) {
    const { seq, kind } = event
    if (kind === 'stopped' || hidden.has(kind === 'corrected' ? event.entry : seq)) continue
    if (kind === 'corrected') yield { seq, action: kind, entry: event.entry }
    else if (kind === 'withdrew')
      yield { seq, action: kind, at: iso(event.at), effective_at: iso(event.effectiveAt) }
    else if (!('endedAt' in event)) {
      const { at, capabilities, promises } = event
      yield { seq, action: event.kind, at: iso(at), capabilities, promises }
    } else {
      const isTelling = TELLING.includes(event.excluded)
      yield publish(event, {
        // No figure joins an excluded attestation to its fact, so it gets a number of its own.
        interaction_id: interactionOf(isTelling && kind === 'excluded' ? -seq : event.interaction),
        caller: event.party === 0 || isTelling ? undefined : callerOf(event.party),
      })
    }
  }
}

export function readPublicEvent(event: PublicEvent): Event {
  const { seq, action } = event
  if (action === 'corrected') return { seq, kind: action, entry: event.entry }
  if (action === 'withdrew')
    return { seq, kind: action, at: Date.parse(event.at), effectiveAt: Date.parse(event.effective_at) }
  if ('promises' in event) {
    const { action: kind, at, capabilities, promises } = event
    return { seq, kind, at: Date.parse(at), capabilities, promises }
  }
  const common = {
    seq,
    capability: event.capability,
    interaction: event.interaction_id,
    party: event.caller ?? 0,
    endedAt: Date.parse(event.ended_at),
    excluded: event.excluded ?? null,
    checks:
      event.promise_checks?.map(({ promise_id, held }): [string, boolean] => [promise_id, held]) ?? null,
  }
  if (event.action !== 'fact') {
    const outcome = event.action === 'probed' ? event.result : event.outcome
    return { ...common, kind: event.action, outcome, transport: null, latencyMs: null, mark: null }
  }
  return {
    ...common,
    kind: event.source,
    outcome: event.derived_outcome ?? event.excluded_outcome ?? null,
    transport: event.transport ?? null,
    latencyMs: event.latency_ms ?? null,
    mark: event.mark ?? null,
  }
}
