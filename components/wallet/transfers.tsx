import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { EVIDENCE } from '@/lib/protocols/transfer'
import type { TransferView } from '@/lib/queries/wallet'
import { shortAddress } from '../ui/format'
import { Section } from '../ui/layout'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'
import { type ChainView, OnChain } from './explorer'

export function Transfers({
  chain,
  transfers,
  total,
}: {
  chain: ChainView
  transfers: TransferView[]
  total: number
}): ReactNode {
  return (
    <Section
      id="transfers"
      title="Latest transfers"
      aside={`${transfers.length} of the ${formatCount(total)} seen`}
    >
      <table className="ledger figures">
        <FigureHead columns={['Transaction', 'Evidence', 'Amount']} />
        <tbody>
          {transfers.map(({ transaction, index, at, sender, amount, evidence, facilitator }) => (
            <tr key={`${transaction} ${index}`}>
              <th scope="row">
                <OnChain chain={chain} kind="tx" id={transaction}>
                  {shortAddress(transaction)}
                </OnChain>{' '}
                <span className="text-xs text-muted">from</span>{' '}
                <OnChain chain={chain} kind="address" id={sender}>
                  {shortAddress(sender)}
                </OnChain>
                <span className="block text-xs text-muted">{formatTime(at)}</span>
              </th>
              <td className="text-right">
                {evidence ? (
                  <Rule id={`evidence-${evidence}`}>{EVIDENCE[evidence].label}</Rule>
                ) : (
                  'Not graded'
                )}
                {facilitator && <span className="block text-xs text-muted wrap-anywhere">{facilitator}</span>}
              </td>
              <td className="text-right">{formatUsdc(amount)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  )
}
