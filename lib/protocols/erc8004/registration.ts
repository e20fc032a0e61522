import { uniqueBy } from '@/lib/core/collections'
import { isObject, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { PROTOCOLS, type Protocol } from '@/lib/core/verdicts'
import { MAX_URL_LENGTH } from '../addresses'
import { LISTING_LIMITS } from '../listing'

export const MAX_FILE_BYTES = 1024 * 1024

const STANDARD_TYPE = 'https://eips.ethereum.org/EIPS/eip-8004#registration-v1'
const LISTS = ['services', 'endpoints']
const KNOWN_FIELDS = ['name', 'description', 'active', 'registrations', ...LISTS]
const ADDRESS_FIELDS = ['endpoint', 'url', 'serviceendpoint', 'uri', 'base_url']
const KIND_FIELDS = ['name', 'type', 'protocol', 'id']

export interface ServiceEntry {
  /** Null for a site, a name, a mailbox or anything else that is not probed. */
  protocol: Protocol | null
  address: string
}

/** What we keep of a registration file. Stored: fields may be added, never changed. */
export interface Registration {
  name: string
  description: string
  isActive: boolean
  isStandard: boolean
  services: ServiceEntry[]
  hasMoreServices: boolean
}

interface WrittenEntry extends ServiceEntry {
  /** The field that held the address, or `key` where the list was written as an object. */
  field: string | null
}

function withLowerKeys(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key.toLowerCase(), value]))
}

/** `MCP` and `x402-api` name a protocol. `npm-mcp` names a package. */
function protocolIn(kinds: unknown[]): Protocol | null {
  const words = kinds.map(
    (kind) =>
      cleanText(kind, 40)
        .toLowerCase()
        .split(/[^a-z\d]/)[0],
  )
  return words.flatMap((word) => PROTOCOLS.find((protocol) => protocol === word) ?? [])[0] ?? null
}

function readEntry(written: unknown, key?: string): WrittenEntry {
  const entry = isObject(written) ? withLowerKeys(written) : { url: written }
  const field = ADDRESS_FIELDS.find((name) => typeof entry[name] === 'string' && entry[name] !== '') ?? null
  return {
    protocol: protocolIn([key, ...KIND_FIELDS.map((name) => entry[name])]),
    address: field ? String(entry[field]) : '',
    field: key === undefined ? field : 'key',
  }
}

/** Every member of a file's lists of services, however it is spelt and whether or not it is usable. */
export function serviceEntriesOf(document: JsonObject): WrittenEntry[] {
  const file = withLowerKeys(document)
  return LISTS.flatMap((name) => {
    const list = file[name]
    if (Array.isArray(list)) return list.map((entry) => readEntry(entry))
    return isObject(list) ? Object.entries(list).map(([key, entry]) => readEntry(entry, key)) : []
  })
}

/** A registration file in any of its dialects, or null for a document that is something else. */
export function readRegistration(document: unknown): Registration | null {
  if (!isObject(document)) return null
  const file = withLowerKeys(document)
  if (!KNOWN_FIELDS.some((name) => name in file) && !cleanText(file.type, 200).includes('8004')) return null
  const entries = serviceEntriesOf(document)
    // One character over the limit, so that an address which was cut is refused and never probed.
    .map((entry) => ({ ...entry, address: entry.address.trim().slice(0, MAX_URL_LENGTH + 1) }))
    .filter(({ protocol, address }) => protocol || /^https?:/i.test(address))
  // Those that can be probed go first, so that a long list of links cannot push them out.
  const services = uniqueBy(entries, ({ protocol, address }) => `${protocol} ${address}`)
    .map(({ protocol, address }) => ({ protocol, address }))
    .sort((one, other) => Number(!one.protocol) - Number(!other.protocol))
  return {
    name: cleanText(file.name, LISTING_LIMITS.nameLength),
    description: cleanText(file.description, LISTING_LIMITS.descriptionLength),
    isActive:
      file.active !== false && file.active !== 0 && !/^(?:false|no|0)$/i.test(cleanText(file.active, 10)),
    isStandard:
      document.type === STANDARD_TYPE &&
      !('endpoints' in file) &&
      entries.every(({ field }) => field === 'endpoint'),
    services: services.slice(0, LISTING_LIMITS.endpoints),
    hasMoreServices: services.length > LISTING_LIMITS.endpoints,
  }
}
