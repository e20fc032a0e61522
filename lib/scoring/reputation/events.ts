// An event is what the figures need of an entry, with no name in it. Times are in milliseconds.
import { sha256Hex } from '@/lib/protocols/reputation/canonical'
import type {
  DeclaredPromise,
  FactDetail,
  PromiseCheck,
  UnhashedEntry,
} from '@/lib/protocols/reputation/entries'
import type { StopClass, Transport } from '@/lib/protocols/reputation/outcomes'

/** What a reporter, a caller, a chain or our own night said of one interaction. */
export interface Observation {
  seq: number
  kind: FactDetail['source'] | 'probed' | 'attested' | 'excluded'
  capability: string | null
  /** Equal for the events of one interaction. */
  interaction: number
  /** Equal for the events of one caller's anchor, and 0 where there is no caller. */
  party: number
  endedAt: number
  /** As it was given, whether or not it is excluded. */
  outcome: string | null
  excluded: string | null
  transport: Transport | null
  latencyMs: number | null
  checks: [promise: string, held: boolean][] | null
  mark: 'corroborated' | 'input_required' | null
}

export interface Declaration {
  seq: number
  kind: 'enrolled' | 'amended'
  at: number
  capabilities: string[]
  promises: DeclaredPromise[]
}

export interface Withdrawal {
  seq: number
  kind: 'withdrew'
  at: number
  effectiveAt: number
}

export interface Stop {
  seq: number
  kind: 'stopped'
  interaction: number
  /** The recipient's anchor. */
  party: number
  class: StopClass
  at: number
  counts: boolean
}

export interface Correction {
  seq: number
  kind: 'corrected'
  entry: number
}

export type Event = Observation | Declaration | Withdrawal | Stop | Correction

// 52 bits, which a double holds exactly. The hashes are salted, so nobody can aim at a collision.
const numberOf = (hex: string): number => Number.parseInt(hex.slice(-13), 16)

function ids(subject: string, id = '', anchorHash = ''): Pick<Observation, 'interaction' | 'party'> {
  return {
    interaction: numberOf(sha256Hex(`${subject}\n${anchorHash}\n${id}`)),
    party: anchorHash ? numberOf(anchorHash) : 0,
  }
}

function checksOf(checks: PromiseCheck[] = []): Observation['checks'] {
  return checks.length === 0 ? null : checks.map(({ promise_id, held }) => [promise_id, held])
}

function markOf({ corroborated, engagement }: FactDetail): Observation['mark'] {
  if (corroborated) return 'corroborated'
  return engagement?.event === 'input_required' ? 'input_required' : null
}

function stopCounts({ detail }: UnhashedEntry<'stopped'>): boolean {
  if (detail.solicited || detail.recipient_anchor_hash === detail.sender_anchor_hash) return false
  return detail.class === 'screening'
    ? detail.resolution === 'blocked'
    : detail.decided_by === 'rule' || detail.decided_by === 'person'
}

const UNWATCHED = { excluded: null, transport: null, latencyMs: null, checks: null, mark: null }

export function eventOf(entry: UnhashedEntry): Event {
  const { seq, action, subject, capability, detail } = entry
  const at = Date.parse(entry.at)
  switch (action) {
    case 'enrolled':
    case 'amended':
      return { seq, kind: action, at, capabilities: detail.capabilities, promises: detail.promises }
    case 'withdrew':
      return { seq, kind: action, at, effectiveAt: Date.parse(detail.effective_at) }
    case 'corrected':
      return { seq, kind: action, entry: detail.entry }
    case 'stopped':
      return {
        seq,
        kind: action,
        ...ids(
          subject,
          `${detail.sent_at} ${detail.envelope_digest} ${detail.interaction_id}`,
          detail.recipient_anchor_hash,
        ),
        class: detail.class,
        at: Date.parse(detail.at),
        counts: stopCounts(entry),
      }
    case 'fact':
      return {
        seq,
        kind: detail.source,
        capability,
        ...ids(subject, detail.interaction_id, detail.caller_anchor_hash),
        endedAt: Date.parse(detail.ended_at),
        outcome: detail.derived_outcome ?? detail.excluded_outcome ?? null,
        excluded: detail.excluded ?? null,
        transport: detail.transport ?? null,
        latencyMs: detail.latency_ms ?? null,
        checks: checksOf(detail.promise_checks),
        mark: markOf(detail),
      }
    case 'probed':
      return {
        seq,
        kind: action,
        capability,
        ...ids(subject, `${detail.reporter} ${detail.interaction_id}`),
        endedAt: Date.parse(detail.ended_at),
        outcome: detail.result,
        ...UNWATCHED,
        checks: checksOf(detail.promise_checks),
      }
    case 'attested':
    case 'excluded':
      return {
        seq,
        kind: action,
        capability,
        ...ids(subject, detail.interaction_id, detail.evaluator_anchor_hash),
        endedAt: detail.ended_at ? Date.parse(detail.ended_at) : at,
        outcome: detail.outcome,
        ...UNWATCHED,
        excluded: action === 'excluded' ? detail.reason : null,
      }
  }
}

export function isObservation(event: Event): event is Observation {
  return 'endedAt' in event
}
