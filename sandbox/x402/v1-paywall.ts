import { decodePaymentSignatureHeader, encodePaymentResponseHeader } from '@x402/core/http'
import { type PaymentPayloadV1, PaymentPayloadV1Schema, type PaymentRequiredV1 } from '@x402/core/schemas'
import type { FacilitatorClient } from '@x402/core/server'
import type { RequestHandler } from 'express'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'
import type { PaidRoute } from './paid-routes'
import { v1Options } from './terms'

/** Written by hand, because the SDK's middleware now speaks only version 2. */
export function v1Paywall(
  service: Service,
  route: PaidRoute,
  clock: Clock,
  facilitator: FacilitatorClient,
): RequestHandler {
  return async (request, response, next) => {
    const accepts = v1Options(service, route, clock.night)
    function refuse(error = 'invalid_payload'): void {
      response.status(402).json({ x402Version: 1, error, accepts } satisfies PaymentRequiredV1)
    }

    const header = request.get('X-PAYMENT')
    if (!header) return refuse('X-PAYMENT header is required')
    const payment = readPayment(header)
    if (!payment) return refuse()
    const terms = accepts.find(
      ({ scheme, network }) => scheme === payment.scheme && network === payment.network,
    )
    if (!terms) return refuse('No matching payment requirements')

    // The SDK's facilitator takes both versions, under the types of version 2.
    const offer = [payment, terms] as unknown as Parameters<FacilitatorClient['verify']>
    // It throws on an authorization with fields missing.
    const verdict = await facilitator.verify(...offer).catch(() => null)
    if (!verdict?.isValid) return refuse(verdict?.invalidReason)
    const settlement = await facilitator.settle(...offer)
    if (!settlement.success) return refuse(settlement.errorReason)
    response.set('X-PAYMENT-RESPONSE', encodePaymentResponseHeader(settlement))
    next()
  }
}

function readPayment(header: string): PaymentPayloadV1 | null {
  try {
    return PaymentPayloadV1Schema.parse(decodePaymentSignatureHeader(header))
  } catch {
    return null
  }
}
