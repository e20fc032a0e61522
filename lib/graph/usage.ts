import { sum } from '@/lib/core/collections'
import { addTo } from '@/lib/core/maps'
import { DAY_MS, dayOf } from '@/lib/core/time'
import { isWithin, meanCoverage, type Period } from './coverage'
import { type Flow, isPayment, type Payment } from './flows'
import { openPart } from './funnel'
import type { Lot } from './lots'
import type { PaymentUsage } from './report'
import { DEMAND, USAGE } from './rules'
import type { Survey } from './wallet-report'

/** One service's part of what one payer paid on one day. */
interface Visit {
  payer: string
  day: number
  /** Counts of payments. One that was partly sent back is `kept` and `refunded` in proportion. */
  independent: number
  kept: number
  refunded: number
}

interface Sales {
  visits: Visit[]
  /** Each payer's largest share in an independent payment. */
  users: Map<string, number>
}

/** The whole UTC days that calls are counted on, each from its first to before its last. */
export function usageDays(asOf: number): Record<'lastDay' | 'recent' | 'earlier', [number, number]> {
  const today = dayOf(asOf)
  const { growthDays } = USAGE
  return {
    lastDay: [today - 1, today],
    recent: [today - growthDays, today],
    earlier: [today - 2 * growthDays, today - growthDays],
  }
}

function runTimeOf({ window }: Survey): number {
  return window.since + DEMAND.windowDays * DAY_MS
}

function historyOf(survey: Survey): Period {
  return { since: runTimeOf(survey) - USAGE.historyDays * DAY_MS, until: survey.window.until }
}

/** Refunds that were renamed a loop stay in, or a seller that sent everything back would show none. */
function refundedVolume({ excluded }: Payment): bigint {
  return excluded.reduce(
    (refunded, { rule, formerRule, volume }) =>
      (formerRule ?? rule) === 'refunded' ? refunded + volume : refunded,
    0n,
  )
}

/** Those of a wallet's inflows that usage is counted from. */
export function salesAmong(survey: Survey, inflows: readonly Flow[]): Payment[] {
  const history = historyOf(survey)
  return inflows
    .filter(isPayment)
    .filter((payment) => isWithin(payment.at, history) && (payment.open > 0n || refundedVolume(payment) > 0n))
}

function salesIn(lots: readonly Lot[]): Sales {
  const sales: Sales = { visits: [], users: new Map() }
  const byPayer = new Map<string, Visit[]>()
  for (const { payments, share } of lots) {
    for (const payment of payments) {
      const [payer, day, amount] = [payment.payer ?? '', dayOf(payment.at), Number(payment.amount)]
      let visit = byPayer.get(payer)?.findLast((one) => one.day === day)
      if (!visit) {
        visit = { payer, day, independent: 0, kept: 0, refunded: 0 }
        addTo(byPayer, payer, visit)
        sales.visits.push(visit)
      }
      visit.independent += openPart(payment).count * share
      visit.kept += (Number(payment.open) / amount) * share
      visit.refunded += (Number(refundedVolume(payment)) / amount) * share
      if (payment.open > 0n && share > (sales.users.get(payer) ?? 0)) sales.users.set(payer, share)
    }
  }
  return sales
}

export function thousandths(figure: number): number {
  return Math.round(figure * 1000) / 1000
}

/** Kept and refunded payments share one cap in proportion, so that a busy payer's rate is not changed by it. */
function countCapped(visits: Visit[], figure: 'independent' | 'kept' | 'refunded'): number {
  let count = 0
  for (const visit of visits) {
    const all = figure === 'independent' ? visit.independent : visit.kept + visit.refunded
    count += visit[figure] * Math.min(1, USAGE.callsPerPartyDay / all)
  }
  return thousandths(count)
}

/**
 * Null for a service that is credited from no wallet. Its test wallets leave only the figures that they raise, so
 * that declaring one can hide no refund and make no growth.
 */
export function usageOf(
  survey: Survey,
  addresses: string[],
  lots: readonly Lot[],
  testWallets: ReadonlySet<string> = new Set(),
): PaymentUsage | null {
  if (addresses.length === 0) return null
  const days = usageDays(runTimeOf(survey))
  const coverageIn = (period: Period, direction: 'in' | 'out' = 'in'): number =>
    meanCoverage(
      addresses.map((address) => survey.spansOf(address, direction)),
      period,
    ) ?? 0
  const periodOf = ([first, end]: [number, number]): Period => ({
    since: first * DAY_MS,
    until: end * DAY_MS,
  })
  const callsOn = (some: Visit[], [first, end]: [number, number]): number =>
    countCapped(
      some.filter(({ day }) => day >= first && day < end),
      'independent',
    )
  const { visits, users } = salesIn(lots)
  const countsOf = (some: Visit[], isTest: boolean): PaymentUsage['test'] => ({
    lastDay: callsOn(some, days.lastDay),
    recent: callsOn(some, days.recent),
    users: thousandths(
      sum(Array.from(users, ([payer, share]) => (testWallets.has(payer) === isTest ? share : 0))),
    ),
  })
  const others = visits.filter(({ payer }) => !testWallets.has(payer))
  const coverage = coverageIn(historyOf(survey))
  const isGrowthRead = coverageIn(periodOf([days.earlier[0], days.recent[1]])) === 1
  return {
    ...countsOf(others, false),
    earlier: isGrowthRead ? callsOn(visits, days.earlier) : null,
    coverage,
    lastDayCoverage: coverageIn(periodOf(days.lastDay)),
    count: countCapped(others, 'independent'),
    test: countsOf(
      visits.filter(({ payer }) => testWallets.has(payer)),
      true,
    ),
    refunds:
      coverageIn(historyOf(survey), 'out') >= coverage - USAGE.outflowSlack
        ? { kept: countCapped(visits, 'kept'), refunded: countCapped(visits, 'refunded') }
        : null,
  }
}
