import { REASONS, type Reason } from '@/lib/core/verdicts'
import { RULES } from './rules'

/** What one run means for uptime. `gated` and `skipped` are not counted. */
export const OUTCOMES = ['up', 'down', 'gated', 'skipped'] as const
export type Outcome = (typeof OUTCOMES)[number]

export const IN_UPTIME: Record<Outcome, string> = {
  up: 'Counts as up',
  down: 'Counts against',
  gated: 'Not counted',
  skipped: 'Not counted',
}

/** How many runs an uptime strip, and the latency beside it, look back. It scores nothing. */
export const STRIP_RUNS = 30

function judge(reason: Reason): Outcome {
  const { verdict } = REASONS[reason]
  if (verdict === 'confirmed') return 'up'
  if (verdict === 'gated') return 'gated'
  // A free answer shows life but not x402. A broken robots.txt is a broken server, not an opt-out.
  if (reason === 'no_challenge') return 'skipped'
  return verdict === 'down' || verdict === 'invalid' || reason === 'robots_unreachable' ? 'down' : 'skipped'
}

const OUTCOME_OF = new Map((Object.keys(REASONS) as Reason[]).map((reason) => [reason, judge(reason)]))

export function outcomeOf(reason: Reason): Outcome {
  return OUTCOME_OF.get(reason) ?? judge(reason)
}

export function countsAgainstUptime(reason: Reason): boolean {
  return outcomeOf(reason) === 'down'
}

export function isCounted(outcome: Outcome): boolean {
  return outcome === 'up' || outcome === 'down'
}

export interface Uptime {
  confirmed: number
  counted: number
  /** Null with nothing counted: no evidence gives no number. */
  lowerBound: number | null
}

/** The Wilson score interval's lower end, or null with nothing counted. */
export function wilsonLowerBound(confirmed: number, counted: number): number | null {
  if (counted === 0) return null
  const { z } = RULES.uptime
  const spread = z * Math.sqrt((confirmed * (counted - confirmed)) / counted + (z * z) / 4)
  return confirmed === 0 ? 0 : (confirmed + (z * z) / 2 - spread) / (counted + z * z)
}

/** Outcomes are oldest first. */
export function uptimeOf(outcomes: readonly Outcome[]): Uptime {
  const window = outcomes.filter(isCounted).slice(-RULES.uptime.window)
  const confirmed = window.filter((outcome) => outcome === 'up').length
  return {
    confirmed,
    counted: window.length,
    lowerBound: wilsonLowerBound(confirmed, window.length),
  }
}

/** The window's counts as they stood after each run. */
export function runningCounts(outcomes: readonly Outcome[]): [confirmed: number, counted: number][] {
  const window: Outcome[] = []
  let confirmed = 0
  return outcomes.map((outcome) => {
    if (isCounted(outcome)) window.push(outcome)
    if (outcome === 'up') confirmed++
    if (window.length > RULES.uptime.window && window.shift() === 'up') confirmed--
    return [confirmed, window.length]
  })
}

const LETTERS: Record<Outcome, string> = { up: 'u', down: 'd', gated: 'g', skipped: 's' }
const BY_LETTER = new Map(OUTCOMES.map((outcome) => [LETTERS[outcome], outcome]))

/** One letter a run, for storing and publishing. */
export function spell(outcomes: readonly Outcome[]): string {
  return outcomes.map((outcome) => LETTERS[outcome]).join('')
}

export function unspell(letters: string): Outcome[] {
  return [...letters].map((letter) => BY_LETTER.get(letter) ?? 'skipped')
}
