import type { ReactNode } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { formatTime } from '@/lib/core/time'
import { REFUND_CAUSES } from '@/lib/policy/orders'
import { chainLabel } from '../ui/format'
import { Facts, Section } from '../ui/layout'
import { OnChain } from '../wallet/explorer'
import { exactUsdc } from './format'

function Payment({
  payment,
  isLive,
}: {
  payment: OrderView['payments'][number]
  isLive: boolean
}): ReactNode {
  const { network, transaction, payer, amount, paidAt, refund } = payment
  const chain = { network, isLive }
  return (
    <li className="space-y-2 py-3 first:pt-0">
      <Facts
        facts={[
          ['Received', `${exactUsdc(amount)} on ${chainLabel(network)}, ${formatTime(paidAt)}`],
          ['From', <OnChain key="payer" chain={chain} kind="address" id={payer} />],
          ['Transaction', <OnChain key="transaction" chain={chain} kind="tx" id={transaction} />],
        ]}
      />
      {refund && (
        <p className="rounded-sm bg-wash px-3 py-2 text-sm leading-relaxed">
          <strong className="font-semibold">
            {refund.state === 'due' ? 'Refund due' : 'Refunded'}: {exactUsdc(refund.amount)}.
          </strong>{' '}
          {REFUND_CAUSES[refund.cause]}{' '}
          {refund.transaction ? (
            <OnChain chain={chain} kind="tx" id={refund.transaction} />
          ) : (
            'The operator sends it to the wallet that paid, and its transaction will show here.'
          )}
        </p>
      )}
    </li>
  )
}

export function Payments({ payments, isLive }: Pick<OrderView, 'payments'> & { isLive: boolean }): ReactNode {
  return (
    <Section id="payments" title="Payments">
      <ul className="divide-y divide-rule">
        {payments.map((payment, place) => (
          <Payment key={place} payment={payment} isLive={isLive} />
        ))}
      </ul>
    </Section>
  )
}
