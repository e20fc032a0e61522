import { isScored, isValueJudgment } from '@/lib/protocols/reputation/outcomes'
import { EXCLUSIONS, type Exclusion, FORMULA } from '@/lib/protocols/reputation/policy'
import type { Candor, EnrolmentState, Evidence, Quality } from '@/lib/protocols/reputation/reports'
import type { Enrolment } from './enrolment'
import type { Observation } from './events'
import { isInPool, type PoolEvent, verdictsOf } from './pool'
import { type Score, scoreOf } from './score'
import { rounded, shareOf, Tally, windowStart } from './shares'

export interface Assessment {
  state: EnrolmentState
  quality: Quality
  candor: Candor
  evidence: Evidence
}

/** The ceiling limits what scores. These are plain rates, which it would only distort. */
function candorOf(verdicts: readonly Observation[], now: number): Candor {
  const [since, refusals] = [windowStart(now), new Tally()]
  let [worked, silent, declined, corroborated] = [0, 0, 0, 0]
  for (const { kind, outcome, excluded, endedAt, party, mark } of verdicts) {
    if (kind === 'probed' || (excluded !== null && excluded !== 'ceiling')) continue
    if (isScored(outcome)) worked++
    if (outcome === 'FAILED_SILENT') silent++
    if (outcome === 'DECLINED') declined++
    if (outcome !== 'REFUSED' || endedAt <= since) continue
    refusals.add(party)
    if (mark === 'corroborated') corroborated++
  }
  return {
    decline_rate: shareOf(declined, declined + worked),
    silent_failure_rate: shareOf(silent, worked),
    refusals: {
      count_90d: refusals.total,
      caller_anchors: refusals.parties,
      top_caller_share: shareOf(refusals.largest, refusals.total),
      corroborated_share: shareOf(corroborated, refusals.total),
    },
  }
}

/** What came before enrolment was never quality evidence, and a rejected attestation is no verdict. */
function exclusionsIn(observations: readonly Observation[]): Evidence['excluded'] {
  const counts: Evidence['excluded'] = {}
  for (const { excluded, outcome } of observations) {
    if (excluded === null || excluded === 'not_enrolled' || !isScored(outcome)) continue
    if (Object.hasOwn(EXCLUSIONS, excluded))
      counts[excluded as Exclusion] = (counts[excluded as Exclusion] ?? 0) + 1
  }
  return counts
}

function evidenceOf(pool: readonly PoolEvent[], { weights, nEff }: Score): Omit<Evidence, 'excluded'> {
  const [attesters, callers] = [new Tally(), new Tally()]
  let [oldest, newest, probed, judged] = [Infinity, -Infinity, 0, 0]
  let index = 0
  for (const { kind, outcome, party, endedAt } of pool) {
    const weight = weights[index++] ?? 0
    oldest = Math.min(oldest, endedAt)
    newest = Math.max(newest, endedAt)
    if (kind === 'attested') attesters.add(party)
    if (kind === 'probed') probed += weight
    else callers.add(party, weight)
    if (isValueJudgment(outcome)) judged += weight
  }
  const timeOf = (time: number): string | null => (pool.length === 0 ? null : new Date(time).toISOString())
  return {
    half_life_days: FORMULA.halfLifeDays,
    events: pool.length,
    oldest: timeOf(oldest),
    newest: timeOf(newest),
    attester_anchors: attesters.parties,
    top_anchor_share: shareOf(attesters.largest, attesters.total) ?? 0,
    caller_anchors: callers.parties,
    top_caller_share: shareOf(callers.largest, nEff) ?? 0,
    probe_share: shareOf(probed, nEff) ?? 0,
    value_judgment_share: shareOf(judged, nEff) ?? 0,
    portfolio_prior: false,
  }
}

/** How one capability of an agent that has enrolled stands, from that capability's observations. */
export function assess(observations: readonly Observation[], enrolment: Enrolment, now: number): Assessment {
  const verdicts = verdictsOf(observations)
  const pool = verdicts.filter(isInPool)
  const score = scoreOf(pool, now)
  const left = enrolment.status === 'withdrawn' ? enrolment.withdrawal : null
  // A score that an agent left with goes on fading in public, or leaving would be a way to hide it.
  const isShown =
    score.isRated || (left !== null && [left.at, left.effectiveAt].some((at) => wasRated(pool, at)))
  return {
    state: left ? 'WITHDRAWN' : score.isRated ? 'RATED' : 'UNPROVEN',
    quality: {
      ...(isShown && { lcb: rounded(score.lcb), mean: rounded(score.mean) }),
      n_eff: score.isRated
        ? rounded(score.nEff)
        : Math.min(rounded(score.nEff), FORMULA.unprovenBelow - 0.001),
    },
    candor: candorOf(verdicts, now),
    evidence: { ...evidenceOf(pool, score), excluded: exclusionsIn(observations) },
  }
}

function wasRated(pool: readonly PoolEvent[], time: number): boolean {
  return scoreOf(
    pool.filter(({ endedAt }) => endedAt <= time),
    time,
  ).isRated
}
