import type { Router } from 'express'
import type { Clock } from '../clock'
import { bazaarExtensions } from '../x402/discovery'
import { v2Options } from '../x402/terms'
import { BAZAAR_PATH, type BazaarListing, bazaarPage, facilitatorRoutes, listingsIn } from './bazaar'

/** Below what clients ask for, so that they have to page by the limit in the reply. */
const MAX_LIMIT = 40

/** Coinbase's dialect: ISO dates, and the resource's description on the item. */
export function northBazaar(clock: Clock): Router {
  return facilitatorRoutes('north').get(BAZAAR_PATH, (request, response) => {
    const items = listingsIn('north', clock.night).map((listing) => item(listing, clock))
    response.json(bazaarPage(request, items, MAX_LIMIT, MAX_LIMIT))
  })
}

function item({ service, route, seenOn }: BazaarListing, clock: Clock): object {
  return {
    resource: route.url,
    type: 'http',
    x402Version: 2,
    serviceName: service.name,
    description: route.description,
    accepts: v2Options(service, route, seenOn),
    extensions: bazaarExtensions(service, route),
    lastUpdated: clock.startOf(seenOn).toISOString(),
  }
}
