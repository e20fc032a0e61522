import type { RequestHandler } from 'express'
import { latencyMsOn } from '../behaviour/latency'
import type { Service } from '../catalogue/types'
import type { Clock } from '../clock'

/** Longer than any prober waits, yet it frees the socket of a client that never gives up. */
const HANG_MS = 120_000

/** Goes before protocol replies only, so that robots.txt and 404s stay instant. */
export function delay(service: Service, clock: Clock): RequestHandler {
  const { character } = service
  return (_request, response, next) => {
    const { night } = clock
    const hangs = character?.kind === 'hangs' && character.nights.includes(night)
    const timer = hangs
      ? setTimeout(() => response.destroy(), HANG_MS)
      : setTimeout(next, latencyMsOn(service, night))
    response.once('close', () => clearTimeout(timer))
  }
}
