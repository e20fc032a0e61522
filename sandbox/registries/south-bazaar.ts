import type { Router } from 'express'
import { type Clock, unixSeconds } from '../clock'
import { bazaarExtensions } from '../x402/discovery'
import { v1Options, v2Options } from '../x402/terms'
import { BAZAAR_PATH, type BazaarListing, bazaarPage, facilitatorRoutes, listingsIn } from './bazaar'

const DEFAULT_LIMIT = 20
const MAX_LIMIT = 100
const NIGHTS_DOWN = [23, 41]

/** What a misconfigured seller leaves behind: nothing here can be requested. */
const JUNK_RESOURCES = ['', '/api/premium', 'undefined/v1/report', 'mcp://tool/summarise']

/** The specification's dialect: Unix seconds, free-form metadata, and both protocol versions. */
export function southBazaar(clock: Clock): Router {
  return facilitatorRoutes('south').get(BAZAAR_PATH, (request, response) => {
    if (NIGHTS_DOWN.includes(clock.night)) {
      response.status(503).json({ error: 'Down for maintenance' })
      return
    }
    const items = listingsIn('south', clock.night).map((listing) => item(listing, clock))
    const junk = JUNK_RESOURCES.map((resource) => junkItem(resource, clock))
    response.json(bazaarPage(request, [...items, ...junk], DEFAULT_LIMIT, MAX_LIMIT))
  })
}

function item({ service, route, seenOn }: BazaarListing, clock: Clock): object {
  const terms =
    service.x402?.version === 1
      ? { x402Version: 1, accepts: v1Options(service, route, seenOn) }
      : {
          x402Version: 2,
          accepts: v2Options(service, route, seenOn),
          extensions: bazaarExtensions(service, route),
        }
  return {
    resource: route.url,
    type: 'http',
    ...terms,
    lastUpdated: unixSeconds(clock.startOf(seenOn)),
    metadata: { provider: service.name, description: route.description },
  }
}

function junkItem(resource: string, clock: Clock): object {
  return { resource, type: 'http', x402Version: 1, accepts: [], lastUpdated: unixSeconds(clock.startOf(-90)) }
}
