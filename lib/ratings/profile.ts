import { flatMapped, groupBy } from '@/lib/core/collections'
import { capabilitiesOf } from '@/lib/protocols/observation'
import type { Resource } from '@/lib/scoring/categories/resource'
import type { EndpointRecord, ListingRecord } from './records'

const SEARCH_TEXT_LENGTH = 8000

interface Card {
  name: string
  description: string
}

function cardOf({ observed }: EndpointRecord): Card | null {
  return observed?.body.protocol === 'a2a' ? observed.body : null
}

function quotedDescription({ observed }: EndpointRecord): string {
  return observed?.body.protocol === 'x402' ? observed.body.description : ''
}

/** What the classifier reads of an endpoint. */
export function resourceOf(endpoint: EndpointRecord): Resource {
  const card = cardOf(endpoint)
  const distinct = (texts: (string | undefined)[]): string[] =>
    [...new Set(texts)].filter((text): text is string => Boolean(text))
  return {
    url: endpoint.href,
    names: distinct([...flatMapped(endpoint.listings, ({ name, title }) => [name, title]), card?.name]),
    descriptions: distinct([
      ...endpoint.listings.map(({ description }) => description),
      card?.description,
      quotedDescription(endpoint),
    ]),
    capabilities: capabilitiesOf(endpoint.observed?.body ?? null),
  }
}

/** The name that most of them agree on. A host with many products goes by its own name instead. */
function agreedName(names: string[]): string | undefined {
  const given = names.filter(Boolean)
  return [...groupBy(given, (name) => name)].find(([, same]) => same.length * 2 > given.length)?.[0]
}

function cardsOf(endpoints: EndpointRecord[]): Card[] {
  return endpoints.map(cardOf).filter((card) => card !== null)
}

function listingsOf(endpoints: EndpointRecord[]): ListingRecord[] {
  return flatMapped(endpoints, ({ listings }) => listings)
}

/** Only its own card or a verified listing may name a service: anyone can list any URL. */
export function nameOf(serviceId: string, endpoints: EndpointRecord[]): string {
  const verified = listingsOf(endpoints).filter((listing) => listing.verified)
  const tenant = serviceId.split('~').slice(1).join('/')
  return (
    agreedName(verified.map(({ title }) => title)) ??
    agreedName(cardsOf(endpoints).map((card) => card.name)) ??
    (tenant || serviceId)
  )
}

/** A registry entry or a card describes the whole service, where a paid route describes only itself. */
export function descriptionOf(endpoints: EndpointRecord[]): string {
  const listings = listingsOf(endpoints)
  const verified = listings.filter((listing) => listing.verified)
  const own = [...verified.filter((listing) => listing.name), ...cardsOf(endpoints), ...verified]
  return (
    [
      ...own.map(({ description }) => description),
      ...endpoints.map(quotedDescription),
      ...listings.map(({ description }) => description),
    ].find(Boolean) ?? ''
  )
}

/** Each word once, as far as there is room. */
export function searchTextOf(serviceId: string, name: string, resources: Resource[]): string {
  const texts = [
    serviceId,
    name,
    ...flatMapped(resources, ({ names, descriptions }) => [...names, ...descriptions]),
    ...flatMapped(resources, ({ url, capabilities }) => [url, ...capabilities.map((one) => one.name)]),
  ]
  const words = new Set<string>()
  let length = 0
  for (const text of texts) {
    if (length > SEARCH_TEXT_LENGTH) break
    for (const word of text.toLowerCase().split(' '))
      if (words.size < words.add(word).size) length += word.length + 1
  }
  return [...words].join(' ').slice(0, SEARCH_TEXT_LENGTH).toWellFormed()
}
