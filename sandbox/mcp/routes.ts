import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { Router } from 'express'
import { basePathOf, mcpPathOf } from '../catalogue/addresses'
import type { McpOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { delay } from '../hosting/delay'
import { gate } from '../hosting/gate'
import { httpSseEndpoints } from './http-sse'
import { legacyServer } from './legacy-server'
import { modernEndpoint } from './modern'
import { sessionEndpoint, statelessEndpoint } from './streamable-http'

export function mcpRoutes(service: Service, offer: McpOffer, clock: Clock): Router {
  const path = mcpPathOf(service)
  const entry = [delay(service, clock), gate(service)]
  const newServer = (): Server => legacyServer(service, offer, clock)

  switch (offer.style) {
    case 'modern':
    case 'dual':
      return Router().all(path, ...entry, modernEndpoint(service, offer, clock))
    case 'sessions':
    case 'sessions-json':
      return Router().all(path, ...entry, sessionEndpoint(newServer, offer.style === 'sessions-json'))
    case 'stateless':
    case 'stateless-json':
      return Router().all(path, ...entry, statelessEndpoint(newServer, offer.style === 'stateless-json'))
    case 'http-sse': {
      const messagesPath = `${basePathOf(service)}/messages`
      const { stream, messages } = httpSseEndpoints(newServer, messagesPath)
      return Router()
        .get(path, ...entry, stream)
        .post(messagesPath, ...entry, messages)
    }
  }
}
