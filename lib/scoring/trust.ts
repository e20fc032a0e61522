import { flatMapped, sum } from '@/lib/core/collections'
import type { ServiceEvidence } from './evidence'
import { PARTS, type PartId, SIGNALS } from './signals'
import type { Uptime } from './uptime'

export interface SignalScore {
  id: string
  label: string
  points: number | null
  max: number
  finding: string
}

export interface PartScore {
  id: PartId
  label: string
  points: number | null
  max: number
  signals: SignalScore[]
}

export interface Trust {
  /** Null until a run has counted. */
  score: number | null
  /** The share of the 100 points whose signals were measured. */
  coverage: number
  parts: PartScore[]
}

export function toTenth(points: number): number {
  return Math.round(points * 10) / 10
}

function totalOf(scores: { points: number | null }[]): number | null {
  const measured = scores.map(({ points }) => points).filter((points) => points !== null)
  return measured.length === 0 ? null : toTenth(sum(measured))
}

/** Each signal is rounded to a tenth before adding, so the breakdown sums to the score as shown. */
export function trustOf(evidence: ServiceEvidence, uptime: Uptime): Trust {
  const parts = PARTS.map((part): PartScore => {
    const signals = SIGNALS.filter((signal) => signal.part === part.id).map(({ id, label, max, measure }) => {
      const [points, finding] = measure(evidence, uptime)
      return { id, label, max, points: points === null ? null : toTenth(points), finding }
    })
    return {
      id: part.id,
      label: part.label,
      points: totalOf(signals),
      max: sum(signals.map(({ max }) => max)),
      signals,
    }
  })
  const measured = flatMapped(parts, ({ signals }) => signals).filter(({ points }) => points !== null)
  return {
    score: uptime.counted === 0 ? null : totalOf(parts),
    coverage: sum(measured.map(({ max }) => max)) / 100,
    parts,
  }
}
