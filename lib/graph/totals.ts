import { groupBy } from '@/lib/core/collections'
import { type Flow, isPayment, shareOf } from './flows'
import { amountsOf, findingsOf, meanCoverage, whole } from './funnel'
import type { Amounts, NetworkTotals } from './report'
import { inflowsOf, type Survey } from './wallet-report'

function topPairOf(flows: Flow[], all: Amounts): NetworkTotals['topPair'] {
  const known = flows.filter(isPayment).filter(({ payer }) => payer !== null)
  const [top] = [...groupBy(known, ({ payer, recipient }) => `${payer} ${recipient}`)]
    .map(([pair, payments]) => ({ pair, ...amountsOf(payments.map(whole)) }))
    .sort((one, other) => other.count - one.count)
  if (!top) return null
  const [payer = '', wallet = ''] = top.pair.split(' ')
  const volumeShare = shareOf(BigInt(top.volume), BigInt(all.volume))
  return { payer, wallet, countShare: top.count / all.count, volumeShare }
}

/** The window's figures over all of a network's wallets, each counted once. */
export function totalsOf(survey: Survey, wallets: string[]): NetworkTotals {
  const { window, spansOf } = survey
  const { recent } = inflowsOf(survey, wallets)
  const findings = findingsOf(recent)
  return {
    ...findings,
    window: { since: new Date(window.since).toISOString(), until: new Date(window.until).toISOString() },
    wallets: wallets.length,
    walletsPaid: new Set(recent.filter(isPayment).map(({ recipient }) => recipient)).size,
    coverage: meanCoverage(
      wallets.map((wallet) => spansOf(wallet, 'in')),
      window,
    ),
    topPair: topPairOf(recent, findings.funnel.payments),
  }
}
