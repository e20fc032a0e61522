import type { Config } from '@/lib/core/config'
import { BASE, SOLANA, USDC } from '@/lib/core/networks'
import { auditPath, orderPath } from '@/lib/core/paths'
import type { Order, Payment } from '@/lib/orders/records'
import { solanaPayUrl } from '@/lib/orders/solana-pay-url'
import { offeredTreasuries } from '@/lib/orders/treasuries'
import { amountDue, asksForPayment, deadlineOf, ORDER_TERMS, refundOf, stateOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { type OrderView, orderSchema } from './schemas'

export function paymentUrl({ publicUrl }: Config, { id }: Order): string {
  return `${publicUrl}/api/v1${orderPath(id)}/payment`
}

function waysToPay(config: Config, order: Order): OrderView['waysToPay'] {
  const { baseTreasury, solanaTreasury } = offeredTreasuries(config, order)
  const ways: OrderView['waysToPay'] = []
  if (baseTreasury) {
    const url = paymentUrl(config, order)
    ways.push({ method: 'x402', network: BASE, asset: USDC[BASE], payTo: baseTreasury, url })
  }
  if (solanaTreasury) {
    const url = solanaPayUrl(order, solanaTreasury, amountDue(order))
    ways.push({ method: 'solana-pay', network: SOLANA, asset: USDC[SOLANA], payTo: solanaTreasury, url })
  }
  return ways
}

function presentPayment(order: Order, payment: Payment): OrderView['payments'][number] {
  const refund = refundOf(order, payment)
  return {
    ...payment,
    amount: String(payment.amount),
    paidAt: payment.paidAt.toISOString(),
    refund: refund && {
      state: payment.refundedAt ? 'refunded' : 'due',
      amount: String(refund.amount),
      cause: refund.cause,
      transaction: payment.refundTransaction,
    },
  }
}

/** Parsed, so that a page hands the browser no more than the API would. */
export function presentOrder({ config, now }: Bureau, order: Order): OrderView {
  const state = stateOf(order, now())
  const auditId = order.job?.auditId
  return orderSchema.parse({
    id: order.id,
    url: config.publicUrl + orderPath(order.id),
    state,
    isBehind: order.isBehind,
    contentHash: order.contentHash,
    source: { repository: null, path: null, commit: null, service: null, url: null, ...order.source },
    scope: order.scope,
    price: String(order.price),
    due: String(asksForPayment(state) ? amountDue(order) : 0),
    createdAt: order.createdAt.toISOString(),
    expiresAt: order.expiresAt.toISOString(),
    closesAt: deadlineOf(order, 'honoured').toISOString(),
    terms: ORDER_TERMS,
    waysToPay: asksForPayment(state) ? waysToPay(config, order) : [],
    payments: order.payments.map((payment) => presentPayment(order, payment)),
    audit: auditId ? { id: auditId, url: config.publicUrl + auditPath(auditId) } : null,
    problem: state === 'failed' ? (order.job?.problem ?? null) : null,
  } satisfies OrderView)
}
