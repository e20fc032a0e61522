import type { ReactNode } from 'react'
import { formatCount } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { type ServiceDemand, TIES } from '@/lib/graph/report'
import { WalletLink } from '../demand/wallet-name'
import { Rule } from '../ui/rule'

const SHOWN_AT_FIRST = 4

type Props = Pick<ServiceDemand, 'network' | 'wallets'>

function Day({ time }: { time: string | null }): ReactNode {
  return (
    <td className="text-right whitespace-nowrap">
      {time ? formatDay(time) : <span className="text-muted">not lately</span>}
    </td>
  )
}

function Table({ network, wallets }: Props): ReactNode {
  return (
    <table className="ledger figures">
      <thead>
        <tr>
          <th scope="col">Wallet</th>
          <th scope="col" className="text-right sm:w-32">
            First quoted
          </th>
          <th scope="col" className="text-right sm:w-32">
            Last quoted
          </th>
        </tr>
      </thead>
      <tbody>
        {wallets.map(({ address, tie, firstQuotedAt, lastQuotedAt }, index) => (
          <tr key={address}>
            <th scope="row">
              <WalletLink network={network} address={address} />
              <span className="block text-xs">
                <Rule id={`tie-${tie}`}>{TIES[tie].label}</Rule>.{' '}
                {tie !== wallets[index - 1]?.tie && <span className="text-muted">{TIES[tie].text}</span>}
              </span>
            </th>
            <Day time={firstQuotedAt} />
            <Day time={lastQuotedAt} />
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** A service's address history on one network. */
export function WalletTable({ id, network, wallets }: Props & { id: string }): ReactNode {
  const earlier = wallets.slice(SHOWN_AT_FIRST)
  return (
    <div id={id} className="mt-6">
      <Table network={network} wallets={wallets.slice(0, SHOWN_AT_FIRST)} />
      {earlier.length > 0 && (
        <details className="mt-3">
          <summary className="text-sm text-accent">{formatCount(earlier.length)} more</summary>
          <Table network={network} wallets={earlier} />
        </details>
      )}
    </div>
  )
}
