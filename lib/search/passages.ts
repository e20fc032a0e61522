import { parse } from 'tldts'
import { flatMapped, groupBy, uniqueBy } from '@/lib/core/collections'
import { cleanText } from '@/lib/core/text'
import { capabilitiesOf } from '@/lib/protocols/observation'
import { isRelayed, namesAnotherSite } from '@/lib/protocols/relays'
import { nameOf } from '@/lib/ratings/profile'
import type { EndpointRecord, ListingRecord } from '@/lib/ratings/records'

export const PASSAGE_KINDS = ['name', 'description', 'tool', 'skill', 'route', 'listing'] as const
export type PassageKind = (typeof PASSAGE_KINDS)[number]

/** One thing that is said of a service. A `listing` is the word of whoever listed it, which nobody has checked. */
export interface Passage {
  kind: PassageKind
  /** A name or a path. */
  label: string
  text: string
}

/** The characters are shared among a service's passages. Unchecked listings have a share apart, and crowd nothing out. */
const ROOM = { own: { passages: 1000, characters: 80_000 }, unchecked: { passages: 64, characters: 16_000 } }
const LABEL_LENGTH = 120
const TEXT_LENGTH = 1000

/** Without the public suffix, which for a hosting platform is such as `vercel.app`. */
function addressWords(serviceId: string): string {
  const [host = '', ...tenant] = serviceId.split('~')
  if (tenant.length > 0) return tenant.join('/')
  const { subdomain, domainWithoutSuffix } = parse(host, { allowPrivateDomains: true })
  return [subdomain?.replace(/^www\b\.?/, ''), domainWithoutSuffix].filter(Boolean).join('.')
}

/** A registry name starts with its publisher's domain, and `io.github` says nothing of what it does. */
function labelOf({ name, title }: ListingRecord): string {
  return title || name.replace(/^[\w-]+\.[\w.-]+\//, '')
}

function pathOf({ href }: EndpointRecord): string {
  const { pathname } = new URL(href)
  try {
    return decodeURI(pathname)
  } catch {
    return pathname
  }
}

function listedPassages(endpoint: EndpointRecord): Passage[] {
  return endpoint.listings.map((listing): Passage => {
    const text = listing.description
    const path = endpoint.protocol === 'x402' ? pathOf(endpoint) : ''
    if (!listing.verified && (text || !endpoint.isVouchedFor))
      return { kind: 'listing', label: labelOf(listing) || path, text }
    return path
      ? { kind: 'route', label: path, text }
      : { kind: 'description', label: labelOf(listing), text }
  })
}

function servedPassages(endpoint: EndpointRecord): Passage[] {
  const seen = endpoint.observed?.body
  if (seen?.protocol === 'x402') {
    // Anyone can list a thousand spellings of a route that answers to all of them.
    const kind = endpoint.isVouchedFor ? 'route' : 'listing'
    return [{ kind, label: pathOf(endpoint), text: seen.description }]
  }
  const isAgent = seen?.protocol === 'a2a'
  const passages = [
    ...(isAgent ? [{ kind: 'description', label: seen.name, text: seen.description } as const] : []),
    ...capabilitiesOf(seen ?? null).map(
      ({ name, description }): Passage => ({
        kind: isAgent ? 'skill' : 'tool',
        label: name,
        text: description,
      }),
    ),
  ]
  // Anyone can list a proxy or a redirect on the host, and serve a thousand tools of their own through it.
  const { href, isVouchedFor } = endpoint
  const isStrangers = seen && !isVouchedFor && (namesAnotherSite(href) || isRelayed(href, seen))
  return isStrangers ? passages.map((passage) => ({ ...passage, kind: 'listing' })) : passages
}

/** One of each, less those that only repeat the label of a fuller one. */
function distinct(passages: Passage[]): Passage[] {
  return flatMapped(groupBy(passages, ({ kind, label }) => `${kind} ${label}`).values(), (same) => {
    const described = uniqueBy(
      same.filter(({ text }) => text),
      ({ text }) => text,
    )
    return described.length > 0 ? described : same.slice(0, 1).filter(({ label }) => label)
  })
}

function fitted(passages: Passage[], room: { passages: number; characters: number }): Passage[] {
  const kept = distinct(passages).slice(0, room.passages)
  const length = Math.min(TEXT_LENGTH, Math.floor(room.characters / kept.length))
  return kept.map(({ kind, label, text }) => ({
    kind,
    label: cleanText(label, LABEL_LENGTH),
    text: cleanText(text, length),
  }))
}

/** Its name first, then its own words, then those of unchecked listings, oldest first. None once it is not listed. */
export function passagesOf(serviceId: string, endpoints: EndpointRecord[]): Passage[] {
  const listed = endpoints.filter(({ listings }) => listings.length > 0)
  if (listed.length === 0) return []
  const name = nameOf(serviceId, listed)
  const address = addressWords(serviceId)
  const all = flatMapped(listed, (endpoint) => [...listedPassages(endpoint), ...servedPassages(endpoint)])
  const ofKinds = (...kinds: PassageKind[]): Passage[] => all.filter(({ kind }) => kinds.includes(kind))
  return [
    name === serviceId
      ? { kind: 'name', label: address, text: '' }
      : { kind: 'name', label: name, text: address },
    ...fitted([...ofKinds('description'), ...ofKinds('tool', 'skill', 'route')], ROOM.own),
    ...fitted(ofKinds('listing'), ROOM.unchecked),
  ]
}
