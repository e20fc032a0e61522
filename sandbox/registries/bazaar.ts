import { type Request, Router } from 'express'
import { isListed } from '../behaviour/lifetime'
import { SERVICES } from '../catalogue'
import type { BazaarName, Service } from '../catalogue/types'
import { supportedBy } from '../x402/facilitator'
import { type PaidRoute, paidRoutesOf } from '../x402/paid-routes'
import { lastListedNight } from '../x402/terms'
import { integerParam, textParam } from './query'

export const BAZAAR_PATH = '/discovery/resources'

export interface BazaarListing {
  service: Service
  route: PaidRoute
  /** The night whose terms the listing shows. */
  seenOn: number
}

/** A Bazaar belongs to a facilitator, which says at `/supported` what it settles and who signs for it. */
export function facilitatorRoutes(bazaar: BazaarName): Router {
  return Router().get('/supported', (_request, response) => {
    response.json(supportedBy(bazaar))
  })
}

export function listingsIn(bazaar: BazaarName, night: number): BazaarListing[] {
  return SERVICES.filter(
    (service) => service.x402?.bazaars.includes(bazaar) && isListed(service, night),
  ).flatMap((service) =>
    paidRoutesOf(service)
      .filter((route) => route.tool !== service.x402?.manifestOnly)
      .map((route) => ({ service, route, seenOn: lastListedNight(service, night) })),
  )
}

/** A limit above `maxLimit` is lowered, and the reply says what it became. */
export function bazaarPage(
  request: Request,
  items: object[],
  defaultLimit: number,
  maxLimit: number,
): object {
  const limit = Math.min(integerParam(request, 'limit', defaultLimit, 1), maxLimit)
  const offset = integerParam(request, 'offset', 0, 0)
  const matching = (textParam(request, 'type') ?? 'http') === 'http' ? items : []
  return {
    x402Version: 2,
    items: matching.slice(offset, offset + limit),
    pagination: { limit, offset, total: matching.length },
  }
}
