import { formatCount } from '@/lib/core/text'
import type { ScoredOutcome } from '@/lib/protocols/reputation/outcomes'
import type { Exclusion } from '@/lib/protocols/reputation/policy'
import { formatShare } from '../ui/format'

export const OUTCOME_WORDS: Record<ScoredOutcome, string> = {
  OK: 'It did the job',
  OK_CORRECTED: 'It did the job after a retry or a fix',
  FAILED: 'It failed, and said so',
  FAILED_SILENT: 'It claimed success, and was wrong',
  CONTRACT: 'It broke a promise that it had declared',
  VALUE_OK: 'Only effort was promised, and it was worth the spend',
  VALUE_POOR: 'Only effort was promised, and it was not worth the spend',
  PASS: 'It passed a probe with a known answer',
  FAIL: 'It failed a probe with a known answer',
}

export const EXCLUSION_LABELS: Record<Exclusion, string> = {
  not_enrolled: 'Not enrolled',
  self_dealing: 'Self-dealing',
  self_reported: 'Self-reported',
  competitor: 'Competitor',
  loop: 'Loop of praise',
  ceiling: 'Over the ceiling',
}

/** So that a figure never reads as meeting a threshold that it misses. */
function roundDown(value: number, digits: number): number {
  return Math.floor(Math.round(value * 1e12) / 10 ** (12 - digits)) / 10 ** digits
}

export function formatScore(score: number): string {
  return roundDown(score, 3).toFixed(3)
}

export function formatSample(sample: number): string {
  const [whole, tenths] = roundDown(sample, 1).toFixed(1).split('.')
  return `${formatCount(Number(whole))}.${tenths}`
}

export function formatRatio(ratio: number | null): string | null {
  return ratio === null ? null : formatShare(ratio)
}
