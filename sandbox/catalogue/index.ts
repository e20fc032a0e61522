import { CRYPTO } from './crypto'
import { DATABASES } from './databases'
import { DEVELOPER } from './developer'
import { DOCUMENTS } from './documents'
import { MARKETS } from './markets'
import { MEDIA } from './media'
import { MESSAGING } from './messaging'
import { MISCELLANY } from './miscellany'
import { SCRAPING } from './scraping'
import { SEARCH } from './search'
import { SECURITY } from './security'
import { TENANTS } from './tenants'
import { TRAVEL } from './travel'
import type { Service } from './types'
import { WEATHER } from './weather'

export const SERVICES: readonly Service[] = [
  ...WEATHER,
  ...MARKETS,
  ...CRYPTO,
  ...SEARCH,
  ...SCRAPING,
  ...DEVELOPER,
  ...DATABASES,
  ...MEDIA,
  ...MESSAGING,
  ...TRAVEL,
  ...SECURITY,
  ...DOCUMENTS,
  ...MISCELLANY,
  ...TENANTS,
]

export function serviceAt(host: string): Service {
  const service = SERVICES.find((candidate) => candidate.host === host)
  if (!service) throw new RangeError(`The catalogue has no service at ${host}`)
  return service
}
