import { sum } from '@/lib/core/collections'
import type { Provenance } from '@/lib/core/provenance'
import type { ServiceEvidence } from '../evidence'
import { type RawValue, shareOn, type Unit } from './curves'
import { READERS } from './readers'
import { type Measured, type Reading, rounded } from './readers/reading'
import { SCORECARD, type SubScoreId, type SubScoreRule } from './rules'
import { SIGNAL_IDS, type SignalId, type SignalRule } from './signals'

export interface ScoredSignal {
  id: SignalId
  label: string
  /** Null if it was not measured, or if what was looked for is not there. */
  value: RawValue | null
  unit: Unit
  sampleSize: number | null
  /** Null if it was not measured. */
  points: number | null
  max: number
  provenance: Provenance
  windowDays: number | null
  /** What was seen, or why nothing was. */
  finding: string
}

/** Coverage is the share of the points whose signals were measured, and the ceiling what the rest could make it. */
export interface Figures<Score = number> {
  score: Score
  coverage: number
  ceiling: number
}

/** From 0 to 100, and null with no signal measured. */
export interface SubScore extends Figures<number | null> {
  id: SubScoreId
  label: string
  weight: number
  isProxy: boolean
  /** Its cap holds the score below what its signals add up to. */
  isCapped: boolean
  signals: ScoredSignal[]
}

/** From 0 to 1,000. */
export interface Scorecard extends Figures {
  version: string
  subScores: SubScore[]
}

type Readings = Record<SignalId, Reading>

function shareEarned({ curve, fullSample }: SignalRule, { value, input, goodSample = 0 }: Measured): number {
  if (value === null) return 0
  return shareOn(curve, input ?? value) * (fullSample ? Math.min(1, goodSample / fullSample.size) : 1)
}

function scoreSignal(id: SignalId, max: number, reading: Reading): ScoredSignal {
  const rule = SCORECARD.signals[id]
  const { label, unit, provenance, windowDays } = rule
  const scored =
    typeof reading === 'string'
      ? { value: null, sampleSize: null, points: null, finding: reading }
      : {
          value: reading.value,
          sampleSize: reading.sampleSize ?? null,
          points: rounded(max * shareEarned(rule, reading), 1),
          finding: reading.finding,
        }
  return { id, label, unit, max, provenance, windowDays, ...scored }
}

/** The most that a sub-score can be now, and the most that it could be once everything is measured. */
function limitsOf({ cap }: SubScoreRule, readings: Readings): { now: number; atBest: number } {
  const lifts = cap?.unlessAny.map((id) => readings[id]) ?? []
  if (!cap || lifts.some((reading) => typeof reading !== 'string' && reading.value))
    return { now: 100, atBest: 100 }
  return { now: cap.points, atBest: lifts.some((reading) => typeof reading === 'string') ? 100 : cap.points }
}

function scoreSubScore(rule: SubScoreRule, readings: Readings): SubScore {
  const { id, label, weight, isProxy = false } = rule
  const signals = (Object.entries(rule.points) as [SignalId, number][]).map(([signal, max]) =>
    scoreSignal(signal, max, readings[signal]),
  )
  const earned = rounded(sum(signals.map(({ points }) => points ?? 0)), 1)
  const unmeasured = sum(signals.map(({ points, max }) => (points === null ? max : 0)))
  const limits = limitsOf(rule, readings)
  return {
    id,
    label,
    weight,
    isProxy,
    score: unmeasured === 100 ? null : Math.min(earned, limits.now),
    coverage: (100 - unmeasured) / 100,
    ceiling: Math.min(rounded(earned + unmeasured, 1), limits.atBest),
    isCapped: earned > limits.now,
    signals,
  }
}

/**
 * A function of evidence, the rules' version and a time, and of nothing else. Null for evidence that was gathered
 * before there were scorecards. Each signal is rounded to a tenth before adding, so the card sums as it is shown.
 */
export function scorecardOf(service: ServiceEvidence, asOf: Date): Scorecard | null {
  if (!service.scorecard) return null
  const facts = { service, asOf, ...service.scorecard }
  const readings = Object.fromEntries(SIGNAL_IDS.map((id) => [id, READERS[id](facts)])) as Readings
  const subScores = SCORECARD.subScores.map((rule) => scoreSubScore(rule, readings))
  // In whole numbers, so that a half rounds the same way in anyone's arithmetic.
  const weighted = (figure: (subScore: SubScore) => number, scale: number): number =>
    sum(subScores.map((one) => one.weight * Math.round(figure(one) * scale)))
  return {
    version: SCORECARD.version,
    score: Math.round(weighted(({ score }) => score ?? 0, 10) / 100),
    coverage: weighted(({ coverage }) => coverage, 100) / 10_000,
    ceiling: Math.round(weighted(({ ceiling }) => ceiling, 10) / 100),
    subScores,
  }
}
