import { groupBy, sum } from '@/lib/core/collections'
import { DAY_MS, dayOf, formatDay } from '@/lib/core/time'
import { coverageOf, type Period, type Span } from './coverage'
import { type Flow, isPayment, type Payment, shareOf, total, transfersIn, volumeOf } from './flows'
import type { Amounts, Day, Findings, Funnel, Step } from './report'
import { DEMAND } from './rules'

/** Some or all of a flow. */
export interface Part {
  payer: string | null
  count: number
  volume: bigint
}

export function whole(flow: Flow): Part {
  return { payer: flow.payer, count: flow.count, volume: volumeOf(flow) }
}

/** A payment that is only partly excluded stays, with what is left of it. */
export function openPart(payment: Payment): Part {
  return { payer: payment.payer, count: transfersIn(payment, payment.open), volume: payment.open }
}

export function independentOf(flows: readonly Flow[]): Payment[] {
  return flows.filter(isPayment).filter(({ open }) => open > 0n)
}

export function amountsOf(parts: readonly Part[]): Amounts {
  return {
    count: sum(parts.map(({ count }) => count)),
    volume: String(total(parts.map(({ volume }) => volume))),
  }
}

export function stepOf(parts: readonly Part[]): Step {
  const amounts = amountsOf(parts)
  const byPayer = groupBy(parts, ({ payer }) => payer)
  byPayer.delete(null)
  const shares = [...byPayer.values()].map((own) =>
    shareOf(total(own.map(({ volume }) => volume)), BigInt(amounts.volume)),
  )
  const topPayerShare = shares.length === 0 ? null : shares.reduce((top, share) => Math.max(top, share))
  return { ...amounts, payers: byPayer.size, topPayerShare }
}

function funnelOf(flows: readonly Flow[]): Funnel {
  const independent = independentOf(flows)
  const habits = groupBy(independent, ({ payer, recipient }) => `${payer} ${recipient}`)
  const repeated = [...habits.values()].filter((own) => new Set(own.map(({ at }) => dayOf(at))).size > 1)
  return {
    transfers: stepOf(flows.map(whole)),
    payments: stepOf(flows.filter(isPayment).map(whole)),
    independent: stepOf(independent.map(openPart)),
    repeat: stepOf(repeated.flat().map(openPart)),
  }
}

/** Each cause of exclusion, with the part of its payment that it took. */
export function excludedParts(
  flows: readonly Flow[],
): (Part & Payment['excluded'][number] & { payment: Payment })[] {
  return flows.filter(isPayment).flatMap((payment) =>
    payment.excluded.map((cause) => ({
      ...cause,
      payment,
      payer: payment.payer,
      count: transfersIn(payment, cause.volume),
    })),
  )
}

export function findingsOf(flows: readonly Flow[]): Findings {
  const graded = groupBy(flows, ({ evidence }) => evidence)
  graded.delete(null)
  const excluded = [...groupBy(excludedParts(flows), ({ rule }) => rule)].map(([rule, parts]) => {
    const { count, volume, payers } = stepOf(parts)
    return [rule, { count, volume, payers }]
  })
  return {
    funnel: funnelOf(flows),
    evidence: Object.fromEntries(
      [...graded].map(([grade, same]) => [grade, sum(same.map(({ count }) => count))]),
    ),
    excluded: Object.fromEntries(excluded),
  }
}

/** The transfers that still await their evidence. Any of them may turn out to be a payment. */
export function ungradedIn({ funnel, evidence }: Pick<Findings, 'funnel' | 'evidence'>): number {
  return funnel.transfers.count - sum(Object.values(evidence))
}

export function isConcentrated({ independent }: Funnel): boolean {
  return (independent.topPayerShare ?? 0) >= DEMAND.concentration
}

/** The mean coverage of a period over several wallets. */
export function meanCoverage(spans: readonly Span[][], period: Period): number | null {
  return spans.length === 0 ? null : sum(spans.map((own) => coverageOf(own, period))) / spans.length
}

/** The UTC days up to `until`, from the first of which anything is known. */
export function daysOf(flows: readonly Flow[], spans: readonly Span[][], until: number): Day[] {
  const byDay = groupBy(flows, ({ at }) => dayOf(at))
  const today = dayOf(until - 1)
  const days = Array.from({ length: DEMAND.historyDays }, (_, index): Day => {
    const day = today - DEMAND.historyDays + 1 + index
    const own = byDay.get(day) ?? []
    const independent = amountsOf(independentOf(own).map(openPart))
    return {
      day: formatDay(day * DAY_MS),
      coverage: meanCoverage(spans, { since: day * DAY_MS, until: Math.min((day + 1) * DAY_MS, until) }) ?? 0,
      transfers: sum(own.map(({ count }) => count)),
      payments: sum(own.filter(isPayment).map(({ count }) => count)),
      independent: independent.count,
      independentVolume: independent.volume,
    }
  })
  const first = days.findIndex(({ coverage, transfers }) => coverage > 0 || transfers > 0)
  return first < 0 ? [] : days.slice(first)
}
