import { Router } from 'express'
import { a2aRoutes } from '../a2a/routes'
import { faultOn } from '../behaviour/faults'
import { basePathOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { identityRoutes } from '../identities/routes'
import { mcpRoutes } from '../mcp/routes'
import { castRoutes } from '../reputation/routes'
import type { Till } from '../x402/facilitator'
import { x402Routes } from '../x402/routes'
import { faultReplies } from './fault-replies'
import { resourceMetadata, resourceMetadataPath, usesOAuth } from './gate'
import { robotsTxt } from './robots'

/** Everything that one host serves: a single service, or the tenants of a shared host. */
export function site(host: string, services: readonly Service[], clock: Clock, till: Till): Router {
  const router = Router()
  // A host that is gone takes robots.txt with it; behind a 5xx, its edge still serves the file.
  router.use((_request, response, next) => {
    if (services.every((service) => faultOn(service, clock.night) === 'reset')) response.destroy()
    else next()
  })
  router.get('/robots.txt', robotsTxt(host, services))

  for (const service of services) {
    router.use(basePathOf(service) || '/', faultReplies(service, clock))
    if (usesOAuth(service)) {
      router.get(resourceMetadataPath(service), (_request, response) => {
        response.json(resourceMetadata(service))
      })
    }
    router.use(identityRoutes(service), castRoutes(service, clock))
    if (service.mcp) router.use(mcpRoutes(service, service.mcp, clock))
    if (service.a2a) router.use(a2aRoutes(service, service.a2a, clock))
    if (service.x402) router.use(x402Routes(service, service.x402, clock, till))
  }
  return router
}
