import { uniqueBy } from '@/lib/core/collections'
import type { Mode } from '@/lib/core/config'
import { cleanText } from '@/lib/core/text'
import type { Protocol } from '@/lib/core/verdicts'
import { MAX_URL_LENGTH, readProbeUrl } from '../addresses'
import { type ListedEndpoint, type Listing, type SkipReason, unreadableListing } from '../listing'
import { serviceIdOf } from '../service-id'
import type { Warning } from '../warnings'
import { bareTerms } from '../x402/listed-input'
import type { Registration } from './registration'

const PLACEHOLDER = /(?:\{|%7b|<|%3c)\s*[\w.-]+\s*(?:\}|%7d|>|%3e)/i

export interface Agent {
  agentId: number
  file: Registration | null
  /** Its URI leads somewhere that we may ask. */
  isFetchable: boolean
  provenServices: string[]
}

export function isTemplate(address: string): boolean {
  return PLACEHOLDER.test(address)
}

/** The services on which a file names an endpoint of any kind. */
export function claimedServices({ services }: Registration, mode: Mode): string[] {
  const urls = services.map(({ address }) => readProbeUrl(address, mode))
  return [...new Set(urls.filter((url) => typeof url !== 'string').map(serviceIdOf))]
}

function readEndpoint(
  protocol: Protocol,
  address: string,
  agent: Agent,
  mode: Mode,
): ListedEndpoint | SkipReason {
  if (isTemplate(address)) return 'unfilled_template'
  const url = readProbeUrl(address, mode)
  if (typeof url === 'string') return url
  return {
    protocol,
    url,
    asListed: cleanText(address, MAX_URL_LENGTH),
    verified: agent.provenServices.includes(serviceIdOf(url)),
    // Anyone can write this file, so it has no say in how a route is asked.
    terms: protocol === 'x402' ? bareTerms(null) : null,
  }
}

/** An identity as a listing. Its key is the agent's id. */
export function agentListing(agent: Agent, mode: Mode): Listing {
  const { file } = agent
  const key = String(agent.agentId)
  const unnamed = `Agent ${key}`
  if (!file)
    return {
      ...unreadableListing(key),
      name: unnamed,
      skipReason: agent.isFetchable ? 'file_unread' : 'no_file',
    }

  const read = (file.isActive ? file.services : []).flatMap(({ protocol, address }) =>
    protocol ? readEndpoint(protocol, address, agent, mode) : [],
  )
  const endpoints = uniqueBy(
    read.filter((one) => typeof one !== 'string'),
    ({ protocol, url }) => `${protocol} ${url.href}`,
  )
  const defects = read.filter((one) => typeof one === 'string')

  const warnings: Warning[] = []
  if (endpoints.length > 0) {
    if (defects.includes('unfilled_template')) warnings.push('template_remote')
    if (defects.some((defect) => defect !== 'unfilled_template')) warnings.push('unusable_remote')
  }
  if (file.hasMoreServices) warnings.push('too_many_remotes')
  if (!file.isStandard) warnings.push('nonstandard_file')
  if (!file.description) warnings.push('no_description')
  const whyNone = file.isActive ? (defects[0] ?? 'no_protocol') : 'inactive'
  return {
    key,
    name: file.name || unnamed,
    title: file.name,
    description: file.description,
    endpoints,
    skipReason: endpoints.length > 0 ? null : whyNone,
    warnings,
  }
}
