import { groupBy } from '@/lib/core/collections'
import type { EnrolmentState, Report, SenderRecord, Standing } from '@/lib/protocols/reputation/reports'
import { type Enrolment, enrolmentOf } from './enrolment'
import { factsOf, type PromiseFigures, promisesOf, recentFacts } from './facts'
import { assess } from './quality'
import type { SubjectRecord } from './record'
import { senderClassesOf } from './sender'

const CAPABILITIES_LISTED = 200

type Dates = Pick<Report, 'enrolled_at' | 'withdrew_at' | 'withdrawal_effective_at'>

/** All of a report that follows from its subject's own events. */
export interface Figures
  extends Dates,
    Pick<Report, 'enrollment' | 'capabilities' | 'quality' | 'candor' | 'evidence' | 'facts'> {
  promises?: PromiseFigures[]
  senderClasses: SenderRecord['classes']
}

export interface Overview {
  enrolment: Enrolment
  state: EnrolmentState
  /** Every capability that was declared or has scored, the best evidenced first. None for the unenrolled. */
  standings: Standing[]
}

export function overviewOf({ acts, observations }: SubjectRecord, now: number): Overview {
  const enrolment = enrolmentOf(acts, now)
  if (enrolment.status === 'unenrolled') return { enrolment, state: 'UNENROLLED', standings: [] }
  const observed = groupBy(observations, ({ capability }) => capability)
  const declared = new Set(enrolment.capabilities)
  const standings = [...new Set([...declared, ...observed.keys()])].flatMap((capability): Standing[] => {
    if (capability === null) return []
    const { state, quality, evidence } = assess(observed.get(capability) ?? [], enrolment, now)
    const { attester_anchors, top_anchor_share, value_judgment_share, events } = evidence
    const { mean: _, ...bound } = quality
    const context = { attester_anchors, top_anchor_share, value_judgment_share }
    return events > 0 || declared.has(capability) ? [{ capability, state, ...bound, ...context }] : []
  })
  standings.sort((one, other) => other.n_eff - one.n_eff)
  return {
    enrolment,
    state: standings[0]?.state ?? 'UNPROVEN',
    standings: standings.slice(0, CAPABILITIES_LISTED),
  }
}

function datesOf({ enrolledAt, withdrawal }: Enrolment): Dates {
  const iso = (time: number): string => new Date(time).toISOString()
  return {
    ...(enrolledAt !== null && { enrolled_at: iso(enrolledAt) }),
    ...(withdrawal && {
      withdrew_at: iso(withdrawal.at),
      withdrawal_effective_at: iso(withdrawal.effectiveAt),
    }),
  }
}

/** A report's figures are a function of the ledger, the formula and a time, and of nothing else. */
export function figuresOf(record: SubjectRecord, capability: string | null, now: number): Figures {
  const enrolment = enrolmentOf(record.acts, now)
  const recent = recentFacts(record.observations, now)
  const forAnyone = { facts: factsOf(recent), senderClasses: senderClassesOf(record.stops, now) }
  if (enrolment.status === 'unenrolled') return { enrollment: 'UNENROLLED', ...forAnyone }

  const forEnrolled = { ...datesOf(enrolment), promises: promisesOf(recent, enrolment), ...forAnyone }
  if (capability === null) {
    const { state, standings } = overviewOf(record, now)
    const capabilities = standings.map(({ capability, state, n_eff }) => ({ capability, state, n_eff }))
    return { enrollment: state, capabilities, ...forEnrolled }
  }
  const observations = record.observations.filter((seen) => seen.capability === capability)
  const { state, ...blocks } = assess(observations, enrolment, now)
  return { enrollment: state, ...blocks, ...forEnrolled }
}
