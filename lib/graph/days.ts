import { remember } from '@/lib/core/maps'
import { DAY_MS, dayOf, formatDay } from '@/lib/core/time'
import { meanCoverage, type Span } from './coverage'
import { type Flow, isPayment } from './flows'
import { openPart } from './funnel'
import type { Day } from './report'
import { DEMAND } from './rules'

/** Every wallet's chart has the same days, and spelling one out is slow. */
const LABELS = new Map<number, string>()

/** The UTC days up to `until`, from the first of which anything is known, over some wallets. */
export function daysOf(inflows: readonly Flow[][], spans: readonly Span[][], until: number): Day[] {
  const firstDay = dayOf(until - 1) - DEMAND.historyDays + 1
  const tallies = new Array(DEMAND.historyDays)
    .fill(null)
    .map(() => ({ transfers: 0, payments: 0, independent: 0, volume: 0n }))
  for (const flows of inflows)
    for (const flow of flows) {
      const tally = tallies[dayOf(flow.at) - firstDay]
      if (!tally) continue
      tally.transfers += flow.count
      if (!isPayment(flow)) continue
      tally.payments += flow.count
      tally.independent += openPart(flow).count
      tally.volume += flow.open
    }
  const days = tallies.map(({ transfers, payments, independent, volume }, index): Day => {
    const since = (firstDay + index) * DAY_MS
    const coverage = meanCoverage(spans, { since, until: Math.min(since + DAY_MS, until) }) ?? 0
    const day = remember(LABELS, since, () => formatDay(since))
    return { day, coverage, transfers, payments, independent, independentVolume: String(volume) }
  })
  const first = days.findIndex(({ coverage, transfers }) => coverage > 0 || transfers > 0)
  return first < 0 ? [] : days.slice(first)
}
