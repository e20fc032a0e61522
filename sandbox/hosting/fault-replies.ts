import type { RequestHandler, Response } from 'express'
import { type Fault, faultOn } from '../behaviour/faults'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'

const REPLIES: Record<Fault, (response: Response) => void> = {
  reset: (response) => response.destroy(),
  error: (response) => response.status(500).json({ error: 'Internal server error' }),
  unavailable: (response) =>
    response.status(503).send(page('Service unavailable', 'No healthy upstream took the request.')),
  'rate-limit': (response) => response.status(429).set('Retry-After', '3600').json({ error: 'Slow down' }),
  challenge: (response) =>
    response
      .status(403)
      .set('cf-mitigated', 'challenge')
      .send(page('Just a moment...', 'Turn on JavaScript and cookies so that we can check your browser.')),
  parked: (response) => response.send(page('This domain is for sale', 'Make the owner an offer today.')),
}

export function faultReplies(service: Service, clock: Clock): RequestHandler {
  return (_request, response, next) => {
    const fault = faultOn(service, clock.night)
    if (fault) REPLIES[fault](response)
    else next()
  }
}

function page(title: string, text: string): string {
  return `<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1><p>${text}</p></html>`
}
