import { idOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'
import { seededFraction } from '../seeded'
import { hasLaunched } from './lifetime'

export type Fault = 'reset' | 'error' | 'unavailable' | 'rate-limit' | 'challenge' | 'parked'

/** What answers in the service's place on this night, if anything does. */
export function faultOn(service: Service, night: number): Fault | null {
  if (!hasLaunched(service, night)) return 'reset'
  const { character } = service
  const id = idOf(service)
  switch (character?.kind) {
    case 'flaky':
      return seededFraction(id, 'flaky', night) < character.rate ? breakdown(id, night) : null
    case 'outage':
      return night >= character.from && night <= character.to ? breakdown(id, character.from) : null
    case 'dead':
      return night >= character.from ? breakdown(id, character.from) : null
    case 'rate-limited':
      return seededFraction(id, 'busy', night) < character.rate ? 'rate-limit' : null
    case 'bot-challenge':
      return night >= character.from ? 'challenge' : null
    case 'parked':
      return night >= character.from ? 'parked' : null
    default:
      return null
  }
}

/** Seeded by the night it began, so that one breakdown looks the same for as long as it lasts. */
function breakdown(id: string, since: number): Fault {
  const draw = seededFraction(id, 'breakdown', since)
  if (draw < 0.4) return 'reset'
  return draw < 0.6 ? 'error' : 'unavailable'
}
