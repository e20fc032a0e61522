import type { ReactNode } from 'react'
import { networkName } from '@/lib/core/paths'
import { isCredited } from '@/lib/graph/ties'
import type { BlindSpot, DemandView } from '@/lib/queries/demand'
import type { PaymentSummary } from '@/lib/ratings/summary'
import { StepCells } from '../demand/cells'
import { DailyChart } from '../demand/daily-chart'
import { DemandFigures } from '../demand/figures'
import { describeWindow, PREDATES_PAYMENTS } from '../demand/format'
import { chainLabel } from '../ui/format'
import { COLUMNS, Note, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Rule, RulesLink } from '../ui/rule'
import { WalletTable } from './wallet-table'

const BLIND_SPOTS: Record<BlindSpot, [title: string, why: string]> = {
  not_credited: [
    'No demand is credited to it.',
    "Demand belongs to a wallet, and none of these counts as this service's. Each wallet's page shows what it was paid.",
  ],
  rotating: [
    'Its demand cannot be measured.',
    'It names a new wallet with each quote, so buyers pay addresses that we never see.',
  ],
  not_read: ['Its demand is unknown.', 'Transfers to its wallet could not be read for any of this window.'],
}

function CreditRows({
  demand: { credited, shared, testPayments, isLowerBound },
  href,
}: {
  demand: DemandView
  href: string
}): ReactNode {
  const rows = [
    { label: 'Credited to it alone', rule: 'demand-credit', step: credited },
    { label: 'Shared with other services', rule: 'demand-credit', step: shared },
    { label: 'Left out: its test wallets', rule: 'act-test-wallets', step: testPayments },
  ].filter(({ step }) => step === credited || step.count > 0)
  return rows.map(({ label, rule, step }) => (
    <tr key={label} className="bg-wash/60">
      <th scope="row">
        <Rule id={rule}>{label}</Rule>
      </th>
      <StepCells step={step} isLowerBound={isLowerBound} href={href} />
    </tr>
  ))
}

function NetworkDemand({ demand }: { demand: DemandView }): ReactNode {
  const { network, wallets, window, coverage, blindSpot, isRotating, isLowerBound } = demand
  const id = `demand-${networkName(network)}`
  const [first, second] = wallets.filter(({ tie }) => isCredited(tie))
  return (
    <Section id={id} title={`Demand on ${chainLabel(network)}`} aside={<RulesLink id="demand" />}>
      {blindSpot ? (
        <Note>
          <strong className="font-semibold">{BLIND_SPOTS[blindSpot][0]}</strong> {BLIND_SPOTS[blindSpot][1]}
        </Note>
      ) : (
        <>
          <p className="text-sm text-muted">
            {describeWindow(window, coverage)}{' '}
            {demand.funnel.transfers.count > 0 &&
              `The funnel is that of its ${second ? 'wallets' : 'wallet'}, and under it is this service's own part.`}
          </p>
          {isRotating && (
            <Note>
              <strong className="font-semibold">Its demand cannot be measured in full.</strong>{' '}
              {BLIND_SPOTS.rotating[1]} These figures are only of the ones quoted to us.
            </Note>
          )}
          <DemandFigures
            figures={demand}
            isLowerBound={isLowerBound}
            source={first && !second ? { network, address: first.address } : `#${id}-wallets`}
          >
            <CreditRows demand={demand} href={`#${id}-wallets`} />
          </DemandFigures>
          {demand.credited.payers + demand.shared.payers > 0 && (
            <p className="mt-3 text-sm text-muted">
              The trust score counts each independent payer by its <Rule id="demand-standing">standing</Rule>,
              from 0 to 1, since a wallet costs nothing to make. Here they come to{' '}
              {demand.weightedPayers.toFixed(1)}.
            </p>
          )}
        </>
      )}
      {blindSpot === 'not_read' && (
        <div className={COLUMNS}>
          <DailyChart days={demand.days} />
        </div>
      )}
      <WalletTable id={`${id}-wallets`} network={network} wallets={wallets} />
    </Section>
  )
}

function namesOf(sources: PaymentSummary[]): string {
  return sources.map(({ network }) => chainLabel(network)).join(' or ')
}

function Unread({ sources }: { sources: PaymentSummary[] | undefined }): ReactNode {
  if (!sources) return PREDATES_PAYMENTS
  const unread = sources.filter(({ totals }) => !totals)
  return (
    unread.length > 0 && (
      <>
        Any payments on {namesOf(unread)} are unknown:{' '}
        <Link href="/sources#payments" className="link">
          {unread.every(({ status }) => status === 'off')
            ? 'this instance does not read them'
            : 'they were not read'}
        </Link>
        .
      </>
    )
  )
}

export function Demand({
  demand,
  sources,
}: {
  demand: DemandView[] | null
  sources: PaymentSummary[] | undefined
}): ReactNode {
  if (demand?.length) {
    return (
      <div id="demand">
        {demand.map((one) => (
          <NetworkDemand key={one.network} demand={one} />
        ))}
        <p className="mt-3 text-xs text-muted empty:hidden">
          <Unread sources={sources} />
        </p>
      </div>
    )
  }
  const read = sources?.filter(({ totals }) => totals) ?? []
  return (
    <Section id="demand" title="Demand" aside={<RulesLink id="demand" />}>
      <p className="text-sm text-muted">
        Not measured. {read.length > 0 && `It lists or quotes no USDC wallet on ${namesOf(read)}. `}
        <Unread sources={sources} />
      </p>
    </Section>
  )
}
