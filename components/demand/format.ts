import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import type { Funnel } from '@/lib/graph/report'
import type { Window } from '@/lib/queries/demand'
import { formatShare } from '../ui/format'

export const STEPS: Record<keyof Funnel, { label: string; text: string }> = {
  transfers: {
    label: 'USDC transfers',
    text: 'Every final transfer of USDC to the wallet, for whatever reason.',
  },
  payments: {
    label: 'x402 payments',
    text: 'Those of more than nothing that bear evidence of an x402 settlement.',
  },
  independent: {
    label: 'Independent',
    text: 'Those that no rule excludes. A payment that is only partly excluded stays, with what is left of it.',
  },
  repeat: {
    label: 'Repeat',
    text: 'Those whose payer paid that wallet independently on two or more UTC days of the window.',
  },
}

export const STEP_IDS = Object.keys(STEPS) as (keyof Funnel)[]

export const PREDATES_PAYMENTS = 'These ratings were published before this instance read payments.'

/** Rounds down, so that it never reads as meeting a threshold that it misses. */
export function formatStanding(standing: number): string {
  const hundredths = Math.floor(Math.round(standing * 1e6) / 1e4)
  return standing > 0 && hundredths === 0 ? '<0.01' : (hundredths / 100).toFixed(2)
}

/** A count over a period, of which `coverage` was read. */
export function formatSeen(count: number, coverage: number): string {
  if (coverage === 0) return 'not read'
  if (coverage === 1) return formatCount(count)
  return count === 0 ? 'none seen' : `at least ${formatCount(count)}`
}

export function describeWindow(window: Window | null, coverage: number | null): string {
  const period = window ? `From ${formatTime(window.since)} to ${formatTime(window.until)}.` : ''
  if (!coverage) return period
  return coverage === 1
    ? `${period} All of it was read.`
    : `${period} Only ${formatShare(coverage)} of it was read, so there may have been more than these figures show.`
}
