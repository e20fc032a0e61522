import { readLooseUrl } from '../addresses'
import { serviceIdOf } from '../service-id'
import type { Merchant } from './documents'

/** The service that a merchant's website belongs to. AP2 does not say that a website has a scheme. */
export function serviceOfMerchant({ website }: Merchant): string | null {
  const url = readLooseUrl(website ?? '')
  return typeof url === 'string' ? null : serviceIdOf(url)
}

/** As AP2's SDK matches them, except that an id does not excuse another website: that decides who is rated. */
export function isSameMerchant(allowed: Merchant, actual: Merchant): boolean {
  if (allowed.website && serviceOfMerchant(allowed) !== serviceOfMerchant(actual)) return false
  return allowed.id && actual.id
    ? allowed.id === actual.id
    : !!allowed.website && allowed.name === actual.name
}
