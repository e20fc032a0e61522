import { sum } from '@/lib/core/collections'
import { LOOKUP_SOURCES } from '@/lib/core/sources'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { VERDICTS } from '@/lib/core/verdicts'
import type { LookupSummary, PaymentSummary, SourceSummary } from '@/lib/ratings/summary'
import type { FinishedRun } from '@/lib/runs/in-process'
import { TIERS } from '@/lib/scoring/rules'

function listCounts(
  counts: Partial<Record<string, number>>,
  order: readonly string[] = Object.keys(counts),
): string {
  return (
    order.flatMap((key) => (counts[key] ? [`${formatCount(counts[key])} ${key}`] : [])).join(', ') || 'none'
  )
}

function sourceLines(id: string, status: string, found: string, details: string[]): string[] {
  return [
    `  ${id.padEnd(14)}${status.padEnd(11)}${found}`,
    ...details.map((detail) => `${' '.repeat(27)}${detail}`),
  ]
}

function describeSource({ id, status, listings, skipped, warnings, feeds }: SourceSummary): string[] {
  const delisted = sum(feeds.map((feed) => feed.delisted))
  const details = [
    ...(Object.keys(skipped).length > 0 ? [`skipped: ${listCounts(skipped)}`] : []),
    ...(Object.keys(warnings).length > 0 ? [`warnings: ${listCounts(warnings)}`] : []),
    ...feeds.flatMap((feed) =>
      feed.problem ? [`${feed.id} ${feed.status}, and delisted nothing that it missed. ${feed.problem}`] : [],
    ),
  ]
  const found = `${plural(listings, 'listing')}${delisted > 0 ? `, ${formatCount(delisted)} delisted` : ''}`
  return sourceLines(id, status, found, details)
}

function describePayments({ id, status, problem, totals }: PaymentSummary): string[] {
  const found = (): string => {
    if (!totals?.coverage) return totals?.wallets === 0 ? 'no wallets' : 'nothing read'
    const { transfers, payments, independent } = totals.funnel
    const funnel = `${plural(transfers.count, 'transfer')}, ${plural(payments.count, 'payment')}, ${formatCount(independent.count)} independent`
    return `${funnel}; ${formatPercent(totals.coverage)} of the window read for ${plural(totals.wallets, 'wallet')}`
  }
  return sourceLines(id, status, found(), problem ? [problem] : [])
}

function describeLookups({ id, status, problem, calls, wanted, known }: LookupSummary): string[] {
  const { one, many } = LOOKUP_SOURCES[id]
  const found = `${formatCount(known)} of ${plural(wanted, one, many)} answered, ${plural(calls, 'call')}`
  return sourceLines(id, status, status === 'off' ? 'nothing read' : found, problem ? [problem] : [])
}

export function describeTiers({ summary }: FinishedRun): string {
  return listCounts(summary.tiers, TIERS)
}

export function describeRun(run: FinishedRun): string {
  const {
    services,
    endpoints,
    sources,
    verdicts,
    robotsBlockedHosts,
    payments = [],
    lookups = [],
  } = run.summary
  return [
    `Published ${formatTime(run.asOf)}: ${plural(services, 'service')}, ${plural(endpoints, 'endpoint')}`,
    '',
    'Sources',
    ...sources.flatMap(describeSource),
    ...payments.flatMap(describePayments),
    ...lookups.flatMap(describeLookups),
    '',
    `Probes    ${listCounts(verdicts, VERDICTS)}`,
    `Tiers     ${describeTiers(run)}`,
    `Unprobed  ${plural(robotsBlockedHosts, 'host')}, for robots.txt`,
  ].join('\n')
}
