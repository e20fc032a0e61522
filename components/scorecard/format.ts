import { formatCount, formatPercent, plural } from '@/lib/core/text'
import type { Figure } from '@/lib/policy/figures'
import { formatValue } from '@/lib/scoring/scorecard/curves'
import { SCORECARD, type SubScoreRule } from '@/lib/scoring/scorecard/rules'
import type { Figures, ScoredSignal } from '@/lib/scoring/scorecard/scorecard'
import type { EvidenceSection } from '@/lib/scoring/scorecard/signals'

export const MAX_SCORE = formatCount(SCORECARD.maxScore)

export const NOT_MEASURED = 'not measured'

export const PROXY_NOTE =
  'This is a proxy: nothing here measures it, so signals of other sub-scores stand in for it.'
export const PREDATES_SCORECARDS =
  'The latest run is from before there were scorecards. The next will make one for every service.'

/** The figures whose cases can change each kind of evidence. */
export const CONTESTED_BY: Record<EvidenceSection, Figure[]> = {
  claims: [],
  probes: ['uptime', 'listings'],
  domain: [],
  reviews: ['demand'],
  usage: ['demand', 'reputation'],
  settlements: ['reputation'],
  receipts: [],
  complaints: ['complaints'],
  refunds: ['demand'],
  incidents: ['uptime', 'audits'],
  assessments: [],
  repository: ['listings'],
}

/** The id, on the methodology page, of a sub-score's or a signal's rule. */
export function ruleId(id: string): string {
  return `agentrank-${id}`
}

/** What goes beside a score wherever it is shown. */
export function describeExtent({ coverage, ceiling }: Figures<unknown>): string {
  return coverage === 1
    ? 'all measured'
    : `${formatPercent(coverage)} measured, ceiling\u00a0${formatCount(ceiling)}`
}

export function describeValue({ value, unit, points }: ScoredSignal): string {
  if (points === null) return NOT_MEASURED
  return value === null ? 'none' : formatValue(value, unit)
}

export function describeDays(windowDays: number | null): string {
  return windowDays === null ? 'As of the run' : `Over ${plural(windowDays, 'day')}`
}

export function describeCap({ points, unlessAny }: NonNullable<SubScoreRule['cap']>): string {
  const lifts = unlessAny.map((id) => `“${SCORECARD.signals[id].label}”`).join(' or ')
  return `It is capped at ${points} until a rail for machine payments is confirmed: ${lifts}.`
}
