import { encodePaymentRequiredHeader, encodePaymentResponseHeader } from '@x402/core/http'
import type { PaymentRequirements } from '@x402/core/types'
import { BASE } from '@/lib/core/networks'
import { lookAtBase } from '@/lib/orders/look'
import { askingOf, payOrder } from '@/lib/orders/pay'
import { currentOrder } from '@/lib/orders/reconcile'
import { type Order, requireOrder } from '@/lib/orders/records'
import { Declined, readSigned } from '@/lib/orders/x402'
import { ORDER_TERMS } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import type { OpenHandler } from '../accounts/route'
import { envelope } from '../respond'
import { paymentUrl, presentOrder } from './present'
import { orderSchema } from './schemas'

/** x402's terms in its header, and in the body a problem like any other of the API. */
function paymentRequired(
  bureau: Bureau,
  order: Order,
  asked: PaymentRequirements,
  declined?: Declined,
): Response {
  const code = declined?.code ?? 'payment_required'
  const detail = declined?.message ?? 'Pay with an x402 client, by the terms in the PAYMENT-REQUIRED header.'
  const resource = {
    url: paymentUrl(bureau.config, order),
    description: `An audit of ${order.contentHash}. ${ORDER_TERMS.publication}`,
    mimeType: 'application/json',
  }
  const headers = {
    'content-type': 'application/problem+json',
    'payment-required': encodePaymentRequiredHeader({
      x402Version: 2,
      error: code,
      resource,
      accepts: [asked],
    }),
  }
  const body = { type: 'about:blank', title: 'Payment Required', status: 402, code, detail }
  return Response.json(body, { status: 402, headers })
}

function answer(bureau: Bureau, order: Order, payer?: string, declined?: Declined): Response {
  const asked = askingOf(bureau, order)
  if (asked) return paymentRequired(bureau, order, asked, declined)
  const response = envelope(orderSchema, presentOrder(bureau, order), { status: order.paidAt ? 200 : 202 })
  const transaction = order.payments.find((payment) => payment.payer === payer)?.transaction
  if (transaction) {
    const receipt = encodePaymentResponseHeader({ success: true, network: BASE, transaction, payer })
    response.headers.set('payment-response', receipt)
  }
  return response
}

export const postPayment: OpenHandler<{ id: string }> = async ({ bureau, request, params }) => {
  const header = request.headers.get('payment-signature')
  if (header === null) return answer(bureau, await currentOrder(bureau, params.id))
  const order = await currentOrder(bureau, params.id, lookAtBase)
  const signed = readSigned(header)
  try {
    return answer(bureau, await payOrder(bureau, order, signed), signed.payer)
  } catch (error) {
    if (!(error instanceof Declined)) throw error
    return answer(bureau, await requireOrder(bureau.db, order.id), signed.payer, error)
  }
}
