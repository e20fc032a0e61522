import { type Event, isObservation, type Observation } from '@/lib/scoring/reputation/events'

type Packed = [
  seq: number,
  kind: Observation['kind'],
  capability: string | null,
  interaction: number,
  party: number,
  endedAt: number,
  outcome: string | null,
  transport?: Observation['transport'],
  latencyMs?: number | null,
  excluded?: string | null,
  checks?: Observation['checks'],
  mark?: Observation['mark'],
]

/** An event as the ledger's `event` column holds it. A report reads thousands of observations, so they go unlabelled. */
export function packEvent(event: Event): string {
  if (!isObservation(event)) return JSON.stringify(event)
  const { seq, kind, capability, interaction, party, endedAt, outcome } = event
  const rest = [event.transport, event.latencyMs, event.excluded, event.checks, event.mark]
  while (rest.at(-1) === null) rest.pop()
  return JSON.stringify([seq, kind, capability, interaction, party, endedAt, outcome, ...rest])
}

function unpack(packed: Packed): Observation {
  return {
    seq: packed[0],
    kind: packed[1],
    capability: packed[2],
    interaction: packed[3],
    party: packed[4],
    endedAt: packed[5],
    outcome: packed[6],
    excluded: packed[9] ?? null,
    transport: packed[7] ?? null,
    latencyMs: packed[8] ?? null,
    checks: packed[10] ?? null,
    mark: packed[11] ?? null,
  }
}

/** Reads packed events that are joined by commas. */
export function unpackEvents(joined: string): Event[] {
  const packed: (Packed | Event)[] = JSON.parse(`[${joined}]`)
  return packed.map((one) => (Array.isArray(one) ? unpack(one) : one))
}
