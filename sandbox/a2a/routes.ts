import { type RequestHandler, Router } from 'express'
import type { A2aOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { delay } from '../hosting/delay'
import { gate } from '../hosting/gate'
import { AGENT_PATH } from './agent'
import { currentAgent } from './current'
import { legacyAgent } from './legacy'
import { keyRoutes } from './signing'

export function a2aRoutes(service: Service, offer: A2aOffer, clock: Clock): Router {
  const agent = (offer.version === '1.0' ? currentAgent : legacyAgent)(service, offer, clock)
  const cardPath = offer.version === '0.2' ? '/.well-known/agent.json' : '/.well-known/agent-card.json'
  const wait = delay(service, clock)

  const router = Router()
    .use(cardPath, wait, agent.card)
    .use(AGENT_PATH, wait, gate(service), backendOutage(service, clock), agent.endpoint)
  if (offer.signature && offer.signature !== 'strangers-key') router.use(keyRoutes(service.host))
  return router
}

/** A card is a static file, and can outlive the agent that it describes. */
function backendOutage({ character }: Service, clock: Clock): RequestHandler {
  return (_request, response, next) => {
    if (character?.kind === 'agent-down' && clock.night >= character.from) response.sendStatus(502)
    else next()
  }
}
