import { queueAudit } from '@/lib/audits/queue'
import type { Queries } from '@/lib/db/client'
import type { AuditPayment } from '@/lib/policy/audits'
import { amountDue, countedOf, shareOf } from '@/lib/policy/orders'
import type { Order, Payment, Sent } from './records'

/** Whoever paid the most, so that a stranger cannot put their name on a report by adding the last cent. */
function buyerAmong(payments: Payment[]): AuditPayment {
  const largest = payments.reduce((one, other) => (countedOf(other) > countedOf(one) ? other : one))
  const { network, payer, transaction } = largest
  return { network, payer, transaction, amount: String(countedOf(largest)) }
}

/** Records money for a held order, and queues its audit with the payment that completes the price. */
export async function credit(tx: Queries, order: Order, sent: Sent, now: Date): Promise<Order> {
  const share = shareOf(order, sent.amount)
  if (!share) return order
  const payment = { ...sent, ...share, orderId: order.id, refundTransaction: null, refundedAt: null }
  const { count } = await tx.orderPayment.createMany({
    data: { ...payment, amount: String(share.amount), refundDue: String(share.refundDue) },
    skipDuplicates: true,
  })
  // It has been recorded before, for this order or another.
  if (count === 0) return order

  const credited = { ...order, payments: [...order.payments, payment] }
  if (countedOf(share) === 0n || amountDue(credited) > 0n) return credited
  const { id, source, contentHash, scope } = order
  const paidBy = buyerAmong(credited.payments)
  await tx.order.update({ where: { id }, data: { paidAt: now } })
  await queueAudit(tx, { source, contentHash, scope, cause: 'commission', paidBy, orderId: id }, now)
  return { ...credited, paidAt: now }
}
