import type { RequestHandler } from 'express'
import type { Service } from '../catalogue/types'
import { seededFraction } from '../seeded'

/** One file for a host, written from the wishes of every service on it. */
export function robotsTxt(host: string, services: readonly Service[]): RequestHandler {
  const characters = services.map((service) => service.character)
  const unavailable = characters.some((character) => character?.kind === 'robots-unavailable')
  const groups = characters
    .filter((character) => character?.kind === 'robots-blocked')
    .map(({ agent = '*', path }) => `User-agent: ${agent}\nDisallow: ${path}\n`)
  const welcomes = seededFraction(host, 'robots') < 0.5

  return (_request, response) => {
    if (unavailable) response.sendStatus(503)
    else if (groups.length > 0) response.type('text').send(groups.join('\n'))
    else if (welcomes) response.type('text').send('User-agent: *\nDisallow: /admin/\n')
    else response.sendStatus(404)
  }
}
