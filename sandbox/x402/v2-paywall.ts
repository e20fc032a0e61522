import type { FacilitatorClient } from '@x402/core/server'
import type { SchemeNetworkServer } from '@x402/core/types'
import { ExactEvmScheme } from '@x402/evm/exact/server'
import { paymentMiddleware, x402ResourceServer } from '@x402/express'
import { bazaarResourceServerExtension } from '@x402/extensions/bazaar'
import type { RequestHandler } from 'express'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { bazaarExtensions } from './discovery'
import { NETWORKS, networksOf } from './networks'
import type { PaidRoute } from './paid-routes'
import { amountOn, payToOn, TIMEOUT_SECONDS } from './terms'

/** The SDK's client rejects a whole quote over any other name. */
const VALID_SERVICE_NAME = /^[ -~]{1,32}$/

/** Enough of Solana's exact scheme to quote a price that is already in atomic units. */
const solanaQuotes: SchemeNetworkServer = {
  scheme: 'exact',
  defaultAssetTransferMethod: 'default',
  paymentFlows: { default: { supported: ['authorization'], default: 'authorization' } },
  parsePrice: async (price) => {
    if (typeof price !== 'object') throw new TypeError('A Solana price must name its asset and amount')
    return price
  },
  enhancePaymentRequirements: async (requirements) => requirements,
}

export function v2Paywall(
  service: Service,
  route: PaidRoute,
  clock: Clock,
  facilitator: FacilitatorClient,
): RequestHandler {
  const server = new x402ResourceServer(facilitator)
    .register('eip155:*', new ExactEvmScheme())
    .register('solana:*', solanaQuotes)
    .registerExtension(bazaarResourceServerExtension)

  const accepts = networksOf(service).map((name) => {
    const { id, asset, extra } = NETWORKS[name]
    return {
      scheme: 'exact',
      network: id,
      price: () => ({ amount: amountOn(service, route, clock.night), asset, extra }),
      payTo: () => payToOn(service, name, clock.night),
      maxTimeoutSeconds: TIMEOUT_SECONDS,
    }
  })
  const config = {
    accepts,
    description: route.description,
    mimeType: 'application/json',
    serviceName: VALID_SERVICE_NAME.test(service.name) ? service.name : undefined,
  }
  const paywall = paymentMiddleware({ [`${route.method} ${route.path}`]: config }, server)
  // Declared only now, or the SDK would compile a validator for every route, which takes seconds in all.
  Object.assign(config, { extensions: bazaarExtensions(service, route) })
  return paywall
}
