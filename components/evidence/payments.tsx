import type { ReactNode } from 'react'
import { type Query, reputationPath, servicePath, walletPath, withQuery } from '@/lib/core/paths'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import type { Traffic } from '@/lib/graph/report'
import { DEMAND } from '@/lib/graph/rules'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import { ruleId } from '../scorecard/format'
import { chainLabel, formatLatency, shortAddress } from '../ui/format'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'
import { Aside, type Dossier, Held, Wanted } from './parts'

const { growthDays, historyDays, callsPerPartyDay, settlementsPerParty } = SCORECARD.usage

const TRAFFIC: Record<keyof Traffic, string> = {
  lastDay: 'On the last whole day',
  recent: `In the last ${growthDays} days`,
  earlier: `In the ${growthDays} before`,
  users: `Distinct parties in ${historyDays} days`,
}

function Wallets({
  of: {
    service,
    wallets: { wallets, total },
  },
  listed,
  query,
}: {
  of: Dossier
  listed: string
  query: Query
}): ReactNode {
  if (total === 0) return null
  return (
    <Aside>
      A wallet's page lists its {listed} of the last {DEMAND.windowDays} days:{' '}
      {wallets.map((wallet, index) => (
        <span key={wallet.network + wallet.address}>
          {index > 0 && ', '}
          <Link href={`${withQuery(walletPath(wallet), query)}#payers`} className="link">
            {shortAddress(wallet.address)} on {chainLabel(wallet.network)}
          </Link>
        </span>
      ))}
      {total > wallets.length && (
        <>
          {' '}
          and{' '}
          <Link href={`${servicePath(service)}#demand`} className="link">
            {formatCount(total - wallets.length)} more
          </Link>
        </>
      )}
      . The{' '}
      <Link href="/data" className="link">
        run's downloads
      </Link>{' '}
      hold all {historyDays} days.
    </Aside>
  )
}

function Witnesses({ of: { service, calls } }: { of: Dossier }): ReactNode {
  return (
    calls && (
      <Aside>
        Witnessed by {calls.reporters.join(', ')}. Their facts are in the ledger, and its{' '}
        <Link href={reputationPath(service)} className="link">
          signed report
        </Link>{' '}
        leads to the public excerpt.
      </Aside>
    )
  )
}

function TrafficTable({ payments, calls }: Pick<Dossier, 'payments' | 'calls'>): ReactNode {
  // Nothing seen is not a zero where nothing was read.
  const paid = payments?.coverage
    ? { ...payments, lastDay: payments.lastDayCoverage ? payments.lastDay : null }
    : null
  return (
    <table className="ledger figures">
      <FigureHead columns={['Calls', 'Independent payments', 'Witnessed']} />
      <tbody>
        {(Object.keys(TRAFFIC) as (keyof Traffic)[]).map((figure) => (
          <tr key={figure}>
            <th scope="row">{TRAFFIC[figure]}</th>
            {[paid?.[figure], calls?.[figure]].map((count, column) => (
              <td key={column} className="text-right">
                {count == null ? <span className="text-muted italic">not measured</span> : formatCount(count)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function Usage(dossier: Dossier): ReactNode {
  const { payments, calls } = dossier
  if (!payments && !calls) {
    return (
      <Wanted>
        It takes payments to a wallet that is <Rule id="demand-credit">credited to it</Rule>, or calls that a{' '}
        <Rule id="bureau-parties">listed reporter</Rule> has witnessed. Our own probes never count.
      </Wanted>
    )
  }
  return (
    <>
      <TrafficTable payments={payments} calls={calls} />
      <Aside>
        One party <Rule id={ruleId('usage')}>counts for</Rule> at most {callsPerPartyDay} calls a day, and a
        payment that services share counts by its share.{' '}
        {payments &&
          payments.coverage < 1 &&
          `Its wallets were read for ${formatPercent(payments.coverage)} of the ${historyDays} days. `}
        {payments &&
          payments.test.users > 0 &&
          `This leaves out ${plural(payments.test.users, 'test wallet')}.`}
      </Aside>
      <Wallets of={dossier} listed="payers" query={{}} />
      <Witnesses of={dossier} />
    </>
  )
}

export function Settlements(dossier: Dossier): ReactNode {
  const { settled = 0, failed = 0, timed = 0, meanMs = null } = dossier.calls?.settlements ?? {}
  if (settled + failed === 0) {
    return (
      <Wanted>
        A chain shows only the payments that settled. It takes a{' '}
        <Rule id="bureau-parties">listed reporter</Rule> that carries a buyer's x402 payment, and signs
        whether it settled and how long that took.
      </Wanted>
    )
  }
  return (
    <>
      <Held
        figures={[
          ['Settled', settled],
          ['Failed', failed],
          ['Timed', timed],
          ['Mean time to settle', formatLatency(meanMs)],
        ]}
      />
      <Aside>
        These are weights, and may be fractions: one caller counts for at most {settlementsPerParty} payments.
      </Aside>
      <Witnesses of={dossier} />
    </>
  )
}

export function Refunds(dossier: Dossier): ReactNode {
  const { kept = 0, refunded = 0 } = dossier.payments?.refunds ?? {}
  if (kept + refunded === 0) {
    return (
      <Wanted>
        It takes payments to a wallet that is <Rule id="demand-credit">credited to it</Rule>, and a run that
        has read what left that wallet as far back as what came in.
      </Wanted>
    )
  }
  return (
    <>
      <Held
        figures={[
          [`Payments kept, in ${historyDays} days`, kept],
          ['Sent back', refunded],
        ]}
      />
      <Aside>A payment that was partly sent back counts as both, in proportion.</Aside>
      <Wallets of={dossier} listed="refunds" query={{ rule: 'refunded' }} />
    </>
  )
}
