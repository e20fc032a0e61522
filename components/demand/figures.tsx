import type { ReactNode } from 'react'
import { type WalletId, walletPath, withQuery } from '@/lib/core/paths'
import type { ServiceDemand } from '@/lib/graph/report'
import type { ExclusionRule } from '@/lib/graph/rules'
import { COLUMNS, Note } from '../ui/layout'
import { DailyChart } from './daily-chart'
import { EvidenceTable, ExclusionTable } from './findings'
import { Concentration, FunnelTable } from './funnel'

interface Props {
  figures: Pick<ServiceDemand, 'funnel' | 'evidence' | 'excluded' | 'isConcentrated' | 'days'>
  isLowerBound: boolean
  /** The wallet that they are of, or for several the address of their list. */
  source: WalletId | string
  /** Further rows of the funnel. */
  children?: ReactNode
}

/** The funnel, the daily chart, the exclusions and the evidence of one or more wallets. */
export function DemandFigures({ figures, isLowerBound, source, children }: Props): ReactNode {
  const { funnel, evidence, excluded, isConcentrated, days } = figures
  const hrefOf = (section: string, rule?: ExclusionRule): string =>
    typeof source === 'string' ? source : `${withQuery(walletPath(source), { rule })}#${section}`
  if (funnel.transfers.count === 0) {
    return (
      <div className={COLUMNS}>
        <Note>
          {isLowerBound
            ? 'No transfer was seen in the part of the window that was read. The rest is unknown.'
            : 'No USDC arrived in this window.'}
        </Note>
        <DailyChart days={days} />
      </div>
    )
  }
  return (
    <div className={COLUMNS}>
      <div className="min-w-0">
        <FunnelTable
          funnel={funnel}
          isLowerBound={isLowerBound}
          evidenceOf={(step) => hrefOf(step === 'transfers' ? 'transfers' : 'payers')}
        >
          {children}
        </FunnelTable>
        {isConcentrated && <Concentration funnel={funnel} />}
      </div>
      <DailyChart days={days} />
      <ExclusionTable excluded={excluded} evidenceOf={(rule) => hrefOf('payers', rule)} />
      <EvidenceTable funnel={funnel} evidence={evidence} />
    </div>
  )
}
