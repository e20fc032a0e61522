import type { PaymentRequiredV1 } from '@x402/core/schemas'
import type { RequestHandler } from 'express'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { CANNOT_SETTLE } from './facilitator'
import type { PaidRoute } from './paid-routes'
import { v1Options } from './terms'

/** Written by hand, because the SDK's middleware now speaks only version 2. */
export function v1Paywall(service: Service, route: PaidRoute, clock: Clock): RequestHandler {
  return (request, response) => {
    const terms: PaymentRequiredV1 = {
      x402Version: 1,
      error: request.get('X-PAYMENT') ? CANNOT_SETTLE : 'X-PAYMENT header is required',
      accepts: v1Options(service, route, clock.night),
    }
    response.status(402).json(terms)
  }
}
