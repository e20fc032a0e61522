import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { findEntries, findVoided } from '@/lib/ledger/read'
import type { Entry } from '@/lib/protocols/reputation/entries'
import {
  type DerivedOutcome,
  isNoWork,
  isScored,
  isValueJudgment,
  VALUES,
} from '@/lib/protocols/reputation/outcomes'
import type { Exclusion } from '@/lib/protocols/reputation/policy'
import { ownerOf } from '@/lib/protocols/service-id'
import { eventOf, isObservation } from '@/lib/scoring/reputation/events'
import { verdictsOf } from '@/lib/scoring/reputation/pool'
import { type EnrolmentRecord, wasCompetitor } from '../enrolments'
import { type Interaction, reportedFactKeys } from '../fact-keys'
import type { Desk } from '../submissions'
import { isAnchorAtCeiling } from './ceilings'
import { closesLoop } from './loops'
import { isEnrolledKey, isPraise, lateness, refuse, type Verdict, type Witnessed } from './verdict'

export type Fact = Entry<'fact'>

/** A caller, and the key that its domain vouches for. */
export interface Evaluator {
  id: string
  key: string
}

/** What reporters have said of an interaction, in order. The agent's own gateway is heard only if no other is. */
export async function loadFacts(db: Queries, interaction: Interaction): Promise<Fact[]> {
  const facts = (await findEntries(db, reportedFactKeys(interaction))) as Fact[]
  const voided = await findVoided(db, facts)
  const standing = facts.filter(({ seq }) => !voided.has(seq))
  const independent = standing.filter(({ detail }) => detail.excluded !== 'self_reported')
  return independent.length > 0 ? independent : standing
}

export function isTimeAndMaterials(facts: Fact[]): boolean {
  return facts.some(({ detail }) => detail.engagement?.arrangement === 'time_and_materials')
}

function outcomeOf({ detail }: Fact): DerivedOutcome | null {
  return detail.derived_outcome ?? detail.excluded_outcome ?? null
}

/** The fact that the pool would take its outcome from. */
function decidingFact(facts: Fact[]): Fact {
  const [lastWord] = verdictsOf(facts.map(eventOf).filter(isObservation))
  const fact = facts.find(({ seq }) => seq === lastWord?.seq)
  if (fact) return fact
  throw new Refusal(
    422,
    'unwitnessed',
    'No listed reporter has recorded this interaction with you as its caller.',
  )
}

function requireFitting({ capability, outcome }: Verdict, fact: Fact, facts: Fact[]): void {
  if (capability !== fact.capability)
    throw new Refusal(422, 'wrong_capability', `This interaction's capability is ${fact.capability}.`)
  if (isNoWork(outcomeOf(fact)))
    throw new Refusal(
      422,
      'no_work',
      `This interaction ended as ${outcomeOf(fact)}, so there is no work to judge.`,
    )
  if (isValueJudgment(outcome) === isTimeAndMaterials(facts)) return
  const detail = isValueJudgment(outcome)
    ? 'VALUE_OK and VALUE_POOR are only for time and materials.'
    : 'Time and materials work takes VALUE_OK or VALUE_POOR.'
  throw new Refusal(422, 'wrong_kind', detail)
}

/** A kind word that still marks the work down from its reported outcome is criticism. */
function praises({ outcome }: Verdict, reported: DerivedOutcome | null): boolean {
  return isPraise(outcome) && !(isScored(reported) && VALUES[outcome] < VALUES[reported])
}

/** The interaction that these facts witness. They are those that name the evaluator as the caller. */
export function witnessByFacts(
  desk: Desk,
  enrolment: EnrolmentRecord,
  verdict: Verdict,
  evaluator: Evaluator,
  facts: Fact[],
): Witnessed {
  const fact = decidingFact(facts)
  requireFitting(verdict, fact, facts)
  refuse(lateness(Math.max(...facts.map(({ detail }) => Date.parse(detail.ended_at))), desk.now))
  const about = {
    interaction_id: fact.detail.interaction_id,
    evaluator_anchor_hash: desk.pseudonyms.anchor(evaluator.id),
    ended_at: fact.detail.ended_at,
  }
  const startedAt = facts.map(({ detail }) => detail.started_at).sort()[0] as string

  async function exclusion(isAmendment: boolean): Promise<Exclusion | null> {
    if (facts.some(({ detail }) => detail.excluded === 'self_dealing')) return 'self_dealing'
    if (ownerOf(evaluator.id) === ownerOf(verdict.subject) || isEnrolledKey(enrolment, evaluator.key))
      return 'self_dealing'
    if (wasCompetitor(enrolment, evaluator.id, startedAt)) return 'competitor'
    // Criticism is never a loop, or an agent could silence its critics by praising them first.
    if (
      praises(verdict, outcomeOf(fact)) &&
      (await closesLoop(desk, verdict.subject, about.evaluator_anchor_hash))
    )
      return 'loop'
    return !isAmendment && (await isAnchorAtCeiling(desk.tx, verdict, about)) ? 'ceiling' : null
  }
  return { verdict, about, exclusion }
}
