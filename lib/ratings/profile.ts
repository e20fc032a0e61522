import { groupBy } from '@/lib/core/collections'
import { capabilitiesOf } from '@/lib/protocols/observation'
import type { Resource } from '@/lib/scoring/categories/classify'
import type { EndpointRecord } from './records'

const SEARCH_TEXT_LENGTH = 8000

function cardOf({ observed }: EndpointRecord): { name: string; description: string } | null {
  return observed?.body.protocol === 'a2a' ? observed.body : null
}

function quotedDescription({ observed }: EndpointRecord): string {
  return observed?.body.protocol === 'x402' ? observed.body.description : ''
}

/** What the classifier reads of an endpoint. */
export function resourceOf(endpoint: EndpointRecord): Resource {
  const card = cardOf(endpoint)
  const distinct = (texts: (string | undefined)[]): string[] =>
    [...new Set(texts)].flatMap((text) => text || [])
  return {
    url: endpoint.href,
    names: distinct([...endpoint.listings.flatMap(({ name, title }) => [name, title]), card?.name]),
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

/** How a service describes itself. Only its own card or a verified listing may name it: anyone can list any URL. */
export function profileOf(
  serviceId: string,
  endpoints: EndpointRecord[],
): { name: string; description: string; searchText: string } {
  const cards = endpoints.flatMap((endpoint) => cardOf(endpoint) ?? [])
  const listings = endpoints.flatMap((endpoint) => endpoint.listings)
  const verified = listings.filter((listing) => listing.verified)
  const tenant = serviceId.split('~').slice(1).join('/')
  const name =
    agreedName(verified.map(({ title }) => title)) ??
    agreedName(cards.map((card) => card.name)) ??
    (tenant || serviceId)
  // A registry entry or a card describes the whole service, where a paid route describes only itself.
  const descriptions = [...verified.filter((listing) => listing.name), ...cards, ...verified].map(
    ({ description }) => description,
  )
  const description =
    [
      ...descriptions,
      ...endpoints.map(quotedDescription),
      ...listings.map((listing) => listing.description),
    ].find(Boolean) ?? ''

  const resources = endpoints.map(resourceOf)
  const words = [
    serviceId,
    name,
    ...resources.flatMap(({ names, descriptions }) => [...names, ...descriptions]),
    ...resources.flatMap(({ url, capabilities }) => [
      url,
      ...capabilities.map((capability) => capability.name),
    ]),
  ].flatMap((text) => text.toLowerCase().split(' '))
  return {
    name,
    description,
    searchText: [...new Set(words)].join(' ').slice(0, SEARCH_TEXT_LENGTH).toWellFormed(),
  }
}
