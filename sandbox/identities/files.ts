import { gzipSync } from 'node:zlib'
import { serviceAt } from '../catalogue'
import { mcpPathOf, originOf } from '../catalogue/addresses'
import { cidOf } from '../hosting/ipfs'
import { IDENTITIES, type Identity, referenceTo, type UriForm } from './roster'

const FILE_TYPE = 'https://eips.ethereum.org/EIPS/eip-8004#registration-v1'

const URI_OF: Record<UriForm, (file: string, identity: Identity) => string> = {
  http: (_file, identity) => originOf(serviceAt(identity.host)) + filePathOf(identity),
  ipfs: (file) => `ipfs://${cidOf(file)}`,
  'bare-cid': cidOf,
  base64: (file) => `data:application/json;base64,${Buffer.from(file).toString('base64')}`,
  gzip: (file) => `data:application/json;enc=gzip;level=6;base64,${gzipSync(file).toString('base64')}`,
  'percent-encoded': (file) => `data:application/json,${encodeURIComponent(file)}`,
  'raw-json': (file) => file,
  empty: () => '',
  garbage: () => 'my first agent (link to follow)',
}

export function uriOf(identity: Identity): string {
  return URI_OF[identity.form](registrationFile(identity), identity)
}

export function filePathOf({ chainId, agentId }: Identity): string {
  return `/agents/${chainId}-${agentId}.json`
}

/** By CID. */
export function pinnedRegistrations(): Map<string, string> {
  const pinned = IDENTITIES.filter(({ form }) => form === 'ipfs' || form === 'bare-cid')
  return new Map(pinned.map(registrationFile).map((file) => [cidOf(file), file]))
}

export function registrationFile(identity: Identity): string {
  const service = serviceAt(identity.host)
  const origin = originOf(service)
  const services = [
    { name: 'web', endpoint: `${origin}/` },
    ...(service.mcp ? [{ name: 'MCP', endpoint: origin + mcpPathOf(service) }] : []),
    ...(service.a2a ? [{ name: 'A2A', endpoint: `${origin}/.well-known/agent-card.json` }] : []),
    ...(identity.template ? [{ name: 'A2A', endpoint: `${origin}/agents/{agentId}/card` }] : []),
    { name: 'email', endpoint: `hello@${service.host}` },
  ]
  const name = identity.unproven === 'impostor' ? `${service.name} Official` : service.name
  const about = { name, description: service.description, registrations: [referenceTo(identity)] }
  const isPaid = Boolean(service.x402)
  if (!identity.legacy) {
    const supportedTrust = ['reputation']
    return JSON.stringify({
      type: FILE_TYPE,
      ...about,
      services,
      x402Support: isPaid,
      active: true,
      supportedTrust,
    })
  }
  const endpoints = services.map(({ name, endpoint }) => ({ name: name.toLowerCase(), url: endpoint }))
  return JSON.stringify({ type: 'Agent', ...about, endpoints, x402support: isPaid, supportedTrusts: [] })
}
