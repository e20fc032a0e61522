import type { RequestHandler, Router } from 'express'
import { KEY_LOCKER_HOST, keyRoutes } from '../a2a/signing'
import { SERVICES } from '../catalogue'
import type { Clock } from '../clock'
import { mcpRegistry } from '../registries/mcp-registry'
import { northBazaar } from '../registries/north-bazaar'
import { southBazaar } from '../registries/south-bazaar'
import { site } from './site'

/** Routes by Host header. A site is built on its first request, which keeps start-up quick. */
export function routeByHost(clock: Clock): RequestHandler {
  const routers = new Map<string, Router>([
    ['north.bazaar.test', northBazaar(clock)],
    ['south.bazaar.test', southBazaar(clock)],
    ['registry.mcp.test', mcpRegistry(clock)],
    [KEY_LOCKER_HOST, keyRoutes(KEY_LOCKER_HOST)],
  ])

  function routerFor(host: string): Router | undefined {
    if (!routers.has(host)) {
      const services = SERVICES.filter((service) => service.host === host)
      if (services.length > 0) routers.set(host, site(host, services, clock))
    }
    return routers.get(host)
  }

  return (request, response, next) => {
    const router = routerFor(request.hostname?.toLowerCase() ?? '')
    if (router) router(request, response, next)
    else response.destroy()
  }
}
