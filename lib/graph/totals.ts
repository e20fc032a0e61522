import { groupBy } from '@/lib/core/collections'
import { meanCoverage } from './coverage'
import { isPayment, shareOf } from './flows'
import { amountsOf, FindingsTally, whole } from './funnel'
import type { Amounts, NetworkTotals } from './report'
import { inflowsOf, type Survey } from './wallet-report'

/** The window's figures over all of a network's wallets, each counted once. */
export function totalsOf(survey: Survey, wallets: string[]): NetworkTotals {
  const { window, spansOf } = survey
  const tally = new FindingsTally()
  let walletsPaid = 0
  let top: (Amounts & { payer: string; wallet: string }) | null = null
  for (const wallet of wallets) {
    const { recent } = inflowsOf(survey, wallet)
    const payments = recent.filter(isPayment)
    tally.addWallet(recent)
    if (payments.length > 0) walletsPaid++
    for (const [payer, own] of groupBy(payments, (payment) => payment.payer)) {
      const { count, volume } = amountsOf(own.map(whole))
      if (payer !== null && count > (top?.count ?? 0)) top = { payer, wallet, count, volume }
    }
  }
  const { findings } = tally
  const all = findings.funnel.payments
  return {
    ...findings,
    window: { since: new Date(window.since).toISOString(), until: new Date(window.until).toISOString() },
    wallets: wallets.length,
    walletsPaid,
    coverage: meanCoverage(
      wallets.map((wallet) => spansOf(wallet, 'in')),
      window,
    ),
    topPair: top && {
      payer: top.payer,
      wallet: top.wallet,
      countShare: top.count / all.count,
      volumeShare: shareOf(BigInt(top.volume), BigInt(all.volume)),
    },
  }
}
