import type { ReactNode } from 'react'
import { ungradedIn } from '@/lib/graph/funnel'
import type { WalletReport } from '@/lib/graph/report'
import type { WalletView } from '@/lib/queries/wallet'
import { DailyChart } from '../demand/daily-chart'
import { DemandFigures } from '../demand/figures'
import { describeWindow } from '../demand/format'
import { formatShare } from '../ui/format'
import { COLUMNS, Note, Section } from '../ui/layout'
import { Rule, RulesLink } from '../ui/rule'

function Screening({ outflows, funding }: WalletReport['screening']): ReactNode {
  const isWhole = outflows === 1 && (funding ?? 1) === 1
  return (
    <p className="mt-4 text-sm leading-relaxed text-muted">
      <span className="text-ink">
        <Rule id="demand-coverage">Screening</Rule>.
      </span>{' '}
      Its outflows were read for {formatShare(outflows)} of the window
      {funding !== null && `, and its payers' funding for ${formatShare(funding)} on average`}.
      {!isWhole &&
        ' A link in what was not read excludes nothing, so some payments may count that would not otherwise.'}
    </p>
  )
}

export function WalletDemand({ wallet, report }: { wallet: WalletView; report: WalletReport }): ReactNode {
  const { coverage, funnel, screening, days } = report
  return (
    <Section id="demand" title="Demand" aside={<RulesLink id="demand" />}>
      <p className="text-sm text-muted">{describeWindow(wallet.window, coverage)}</p>
      {coverage === 0 ? (
        <div className={COLUMNS}>
          <Note>
            <strong className="font-semibold">Its demand is unknown.</strong> Transfers to it could not be
            read for any of this window.
          </Note>
          <DailyChart days={days} />
        </div>
      ) : (
        <>
          <DemandFigures
            figures={report}
            isLowerBound={coverage < 1 || ungradedIn(report) > 0}
            source={wallet}
          />
          {funnel.payments.count > 0 && <Screening {...screening} />}
        </>
      )}
    </Section>
  )
}
