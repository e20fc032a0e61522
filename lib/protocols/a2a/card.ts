import { uniqueBy } from '@/lib/core/collections'
import { arrayOf, dig, isObject, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { readWebUrl } from '../addresses'
import { CAPABILITY_LIMITS, type Capability } from '../observation'

export const CARD_PATHS = ['/.well-known/agent-card.json', '/.well-known/agent.json']
export const MAX_CARD_BYTES = 1024 * 1024

const REQUIRED = [
  'name',
  'description',
  'version',
  'capabilities',
  'defaultInputModes',
  'defaultOutputModes',
  'skills',
]
const REQUIRED_OF_SKILL = ['id', 'name', 'description', 'tags']
const AP2_EXTENSION = /^https:\/\/github\.com\/google-agentic-commerce\/ap2\//i
const X402_EXTENSION = /^https:\/\/github\.com\/google-(?:a2a|agentic-commerce)\/a2a-x402\//i
const READABLE_BINDINGS = ['JSONRPC', 'HTTP+JSON']

export interface AgentInterface {
  /** As written, for bindings such as gRPC whose address is no URL. */
  address: string
  url: URL | null
  binding: string
  /** Major and minor, or null where an early card names none. */
  version: string | null
  tenant: string
  /** Whether `supportedInterfaces`, the 1.0 shape, named it. */
  isCurrentShape: boolean
}

export interface AgentCard {
  name: string
  description: string
  /** The first interface that we can read a task over, or else the first of all. */
  endpoint: AgentInterface
  skills: Capability[]
  isComplete: boolean
  declaresAp2: boolean
  declaresX402: boolean
}

export function isReadable({ url, binding }: AgentInterface): boolean {
  return url !== null && READABLE_BINDINGS.includes(binding)
}

export function isVersion1({ version }: AgentInterface): boolean {
  return version !== null && !version.startsWith('0.')
}

function interfacesOf(card: JsonObject): AgentInterface[] {
  const read = (entry: unknown, isCurrentShape: boolean): AgentInterface => {
    const url = readWebUrl(dig(entry, 'url'))
    const version = dig(entry, 'protocolVersion') ?? card.protocolVersion ?? (isCurrentShape ? '1.0' : null)
    return {
      address: cleanText(dig(entry, 'url'), 2048),
      url: typeof url === 'string' ? null : url,
      binding:
        cleanText(dig(entry, 'protocolBinding') ?? dig(entry, 'transport'), 100).toUpperCase() || 'JSONRPC',
      version: /^\d+\.\d+/.exec(cleanText(version, 20))?.[0] ?? null,
      tenant: cleanText(dig(entry, 'tenant'), 200),
      isCurrentShape,
    }
  }
  const older = [{ url: card.url, transport: card.preferredTransport }, ...arrayOf(card.additionalInterfaces)]
  return [
    ...arrayOf(card.supportedInterfaces)
      .slice(0, 32)
      .map((entry) => read(entry, true)),
    ...older.slice(0, 32).map((entry) => read(entry, false)),
  ].filter(({ address, url, binding }) =>
    READABLE_BINDINGS.includes(binding) ? url !== null : address !== '',
  )
}

/** Reads a card of any version, tolerating nulls, extra fields and mixed shapes. */
export function readCard(document: unknown): AgentCard | 'no_card' | 'no_endpoint' {
  if (!isObject(document) || typeof document.name !== 'string') return 'no_card'
  // A name and a URL alone describe half the JSON on the web.
  if (!Array.isArray(document.skills) && !document.capabilities && !document.supportedInterfaces)
    return 'no_card'
  const interfaces = interfacesOf(document)
  const endpoint = interfaces.find(isReadable) ?? interfaces[0]
  if (!endpoint) return 'no_endpoint'

  const listed = arrayOf(document.skills).filter(isObject)
  const skills = uniqueBy(listed, (skill) => skill.id ?? skill.name)
    .map((skill) => ({
      name: cleanText(skill.name || skill.id, CAPABILITY_LIMITS.nameLength),
      description: cleanText(skill.description, CAPABILITY_LIMITS.descriptionLength),
    }))
    .filter(({ name }) => name !== '')
  const extensions = arrayOf(dig(document, 'capabilities', 'extensions')).map((entry) =>
    cleanText(dig(entry, 'uri'), 200),
  )
  return {
    name: cleanText(document.name, 200),
    description: cleanText(document.description, 1000),
    endpoint,
    skills,
    isComplete:
      REQUIRED.every((field) => document[field] != null) &&
      listed.every((skill) => REQUIRED_OF_SKILL.every((field) => skill[field] != null)),
    declaresAp2: extensions.some((uri) => AP2_EXTENSION.test(uri)),
    declaresX402: extensions.some((uri) => X402_EXTENSION.test(uri)),
  }
}
