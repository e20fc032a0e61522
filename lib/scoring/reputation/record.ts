import type { EnrolmentAct } from './enrolment'
import type { Event, Observation, Stop } from './events'

/** A subject's events by kind, each in the ledger's order, without those that a correction has voided. */
export interface SubjectRecord {
  acts: EnrolmentAct[]
  observations: Observation[]
  stops: Stop[]
}

export function recordOf(events: readonly Event[]): SubjectRecord {
  const voided = new Set<number>()
  for (const event of events) if (event.kind === 'corrected') voided.add(event.entry)
  const record: SubjectRecord = { acts: [], observations: [], stops: [] }
  for (const event of events) {
    if (event.kind === 'corrected' || voided.has(event.seq)) continue
    if (event.kind === 'stopped') record.stops.push(event)
    else if ('endedAt' in event) record.observations.push(event)
    else record.acts.push(event)
  }
  return record
}

/** An agent's word about itself shows nothing, not even that it can be reached. */
export function isOwnWord({ excluded }: Observation): boolean {
  return excluded === 'self_dealing' || excluded === 'self_reported'
}
