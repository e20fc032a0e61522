import { groupBy, sum } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { IS_NOT_VOIDED } from '@/lib/ledger/read'
import type { AttestedOutcome } from '@/lib/protocols/reputation/outcomes'
import { isScored } from '@/lib/protocols/reputation/outcomes'
import { isPraise } from './attestations/verdict'

/** How an anchor, or a funding cluster, has judged. It is for the operator to read: every evaluator weighs the same. */
export interface EvaluatorProfile {
  hash: string
  /** The interactions on which it has a scored verdict. Only the last on each is counted. */
  volume: number
  outcomes: Partial<Record<AttestedOutcome, number>>
  /** Those that also have a derived outcome, and how often one of the two was favourable and the other not. */
  derived: { compared: number; disagreed: number }
  /** Those that a probe has the id of, and how often both were favourable or neither. */
  probes: { compared: number; agreed: number }
}

interface Tally {
  hash: string
  outcome: AttestedOutcome
  derived: string | null
  probe: string | null
  count: number
}

function tallyVerdicts(db: Queries, limit: number): Promise<Tally[]> {
  return db.$queryRaw`
    WITH verdicts AS (
      SELECT DISTINCT ON (party, subject, detail ->> 'interaction_id')
        party, subject, detail ->> 'interaction_id' AS id, detail ->> 'outcome' AS outcome
      FROM ledger AS entry WHERE action = 'attested' AND ${IS_NOT_VOIDED}
      ORDER BY party, subject, detail ->> 'interaction_id', seq DESC
    ), busiest AS (
      SELECT party, count(*) AS volume FROM verdicts GROUP BY party ORDER BY volume DESC, party LIMIT ${limit}
    ), facts AS (
      SELECT DISTINCT ON (party, subject, detail ->> 'interaction_id')
        party, subject, detail ->> 'interaction_id' AS id,
        coalesce(detail ->> 'derived_outcome', detail ->> 'excluded_outcome') AS derived
      FROM ledger AS entry JOIN busiest USING (party)
      WHERE action = 'fact' AND coalesce(detail ->> 'derived_outcome', detail ->> 'excluded_outcome') IS NOT NULL
        AND ${IS_NOT_VOIDED}
      ORDER BY party, subject, detail ->> 'interaction_id', detail ->> 'source' = 'engagement' DESC, seq DESC
    ), probes AS (
      SELECT DISTINCT ON (subject, detail ->> 'interaction_id')
        subject, detail ->> 'interaction_id' AS id, detail ->> 'result' AS probe
      FROM ledger AS entry WHERE action = 'probed' AND ${IS_NOT_VOIDED}
      ORDER BY subject, detail ->> 'interaction_id', seq DESC
    )
    SELECT party AS hash, outcome, derived, probe, count(*)::int
    FROM verdicts JOIN busiest USING (party) LEFT JOIN facts USING (party, subject, id) LEFT JOIN probes USING (subject, id)
    GROUP BY volume, party, outcome, derived, probe ORDER BY volume DESC, party, outcome`
}

function profileOf(hash: string, tallies: Tally[]): EvaluatorProfile {
  const count = (some: Tally[]): number => sum(some.map((tally) => tally.count))
  const outcomes = Array.from(
    groupBy(tallies, ({ outcome }) => outcome),
    ([code, alike]) => [code, count(alike)],
  )
  const derived = tallies.filter((tally) => isScored(tally.derived))
  const probed = tallies.filter(({ probe }) => probe !== null)
  return {
    hash,
    volume: count(tallies),
    outcomes: Object.fromEntries(outcomes),
    derived: {
      compared: count(derived),
      disagreed: count(derived.filter((tally) => isPraise(tally.outcome) !== isPraise(tally.derived))),
    },
    probes: {
      compared: count(probed),
      agreed: count(probed.filter(({ outcome, probe }) => isPraise(outcome) === (probe === 'PASS'))),
    },
  }
}

/** The busiest first. It reads every attestation, so it is for a command and not for a page. */
export async function loadEvaluators(db: Queries, limit: number): Promise<EvaluatorProfile[]> {
  const tallies = groupBy(await tallyVerdicts(db, limit), ({ hash }) => hash)
  return Array.from(tallies, ([hash, own]) => profileOf(hash, own))
}
