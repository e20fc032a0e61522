import type { ReactNode } from 'react'
import { networkName } from '@/lib/core/paths'
import { formatCount, plural } from '@/lib/core/text'
import type { NetworkTotals } from '@/lib/graph/report'
import type { NetworkView } from '@/lib/queries/ecosystem'
import { EvidenceTable, ExclusionTable } from '../demand/findings'
import { describeWindow } from '../demand/format'
import { FunnelTable } from '../demand/funnel'
import { WalletLink, WalletName } from '../demand/wallet-name'
import { isStandIn, STAND_IN } from '../sources/stand-ins'
import { chainLabel, formatShare } from '../ui/format'
import { COLUMNS, Facts, Note, Section } from '../ui/layout'
import { Rule, RulesLink } from '../ui/rule'

function TopPair({ network, totals, topWallet }: NetworkView): ReactNode {
  if (!totals?.topPair || !topWallet) return null
  const { payer, countShare, volumeShare } = totals.topPair
  return (
    <div className="space-y-2 rounded-sm bg-wash px-3 py-3">
      <h3 className="eyebrow">Top sender to one wallet</h3>
      <p className="text-sm">
        <strong className="font-semibold">{formatShare(countShare)}</strong> of the x402 payments seen, and{' '}
        {formatShare(volumeShare)} of their volume. That is{' '}
        <Rule id="demand-concentration">concentration</Rule>, which counts against nobody.
      </p>
      <Facts
        facts={[
          ['From', <WalletLink key="from" network={network} address={payer} />],
          ['To', <WalletName key="to" wallet={topWallet} />],
        ]}
      />
    </div>
  )
}

function Totals({ source, totals }: { source: NetworkView; totals: NetworkTotals }): ReactNode {
  const { window, coverage, wallets, walletsPaid, funnel, excluded, evidence } = totals
  const isLowerBound = coverage !== 1
  return (
    <>
      <p className="text-sm leading-relaxed text-muted">
        {describeWindow(window, coverage)} Services list or quote {plural(wallets, 'wallet')}, each counted
        once, and {formatCount(walletsPaid)} of them had an x402 payment that we saw. Each one's figures are
        in{' '}
        <a href="/data.json" className="link">
          data.json
        </a>
        .
      </p>
      <div className={COLUMNS}>
        <div className="min-w-0 space-y-6">
          <FunnelTable funnel={funnel} isLowerBound={isLowerBound} />
          <TopPair {...source} />
        </div>
        {funnel.transfers.count > 0 && (
          <div className="min-w-0 space-y-6">
            <ExclusionTable excluded={excluded} />
            <EvidenceTable funnel={funnel} evidence={evidence} />
          </div>
        )}
      </div>
    </>
  )
}

function whyUnknown({ status, totals, problem }: NetworkView): string {
  if (status === 'off') return 'Unknown: this instance does not read it.'
  if (totals?.wallets === 0)
    return 'No service lists or quotes a USDC wallet here, so there was nothing to read.'
  return `Unknown: none of the window could be read. ${problem ?? ''}`
}

export function NetworkDemand({ source }: { source: NetworkView }): ReactNode {
  const { id, network, totals } = source
  return (
    <Section
      id={`demand-${networkName(network)}`}
      title={`Demand on ${chainLabel(network)}`}
      aside={<RulesLink id="demand" />}
    >
      {totals?.coverage ? <Totals source={source} totals={totals} /> : <Note>{whyUnknown(source)}</Note>}
      {totals && isStandIn(id) && <p className="mt-3 text-xs text-muted">{STAND_IN}</p>}
    </Section>
  )
}
