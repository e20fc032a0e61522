import { parse } from 'tldts'
import type { Term } from './terms'
import { readWords } from './words'

/** For a query that is a service's very name. A registered domain outweighs a name, which anyone can take. */
const NAMED = { byDomain: 4, byName: 2, bySubjectDomain: 1.5 }

/** A service's names as a query is held against them. */
export interface Names {
  name: string
  address: string
  hasOwnDomain: boolean
}

function squeezed(text: string): string {
  return readWords(text)
    .map(({ whole }) => whole)
    .join('')
}

/** It costs more than all else that a search does with a service, so it is done once for each run. */
export function namesOf(id: string, name: string): Names {
  const [host = '', ...tenant] = id.split('~')
  const { domainWithoutSuffix, isPrivate } = parse(host, { allowPrivateDomains: true })
  const address = squeezed(tenant.at(-1) ?? domainWithoutSuffix ?? '')
  return { name: squeezed(name), address, hasOwnDomain: tenant.length === 0 && !isPrivate }
}

/** Nobody comes first for "weather" by taking it as a name. But a subject may be a brand, with a domain to show it. */
export function namingOf(query: string, terms: Term[]): (names: Names) => number {
  const asked = [squeezed(query), terms.map(({ meant }) => meant).join('')]
  const isTask = terms.every(({ isSubject }) => isSubject)
  return ({ name, address, hasOwnDomain }) => {
    const isAddress = asked.includes(address)
    if (isAddress && hasOwnDomain) return isTask ? NAMED.bySubjectDomain : NAMED.byDomain
    return !isTask && (isAddress || asked.includes(name)) ? NAMED.byName : 1
  }
}
