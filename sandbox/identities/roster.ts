import { BASE, type ChainId, IDENTITY_REGISTRY } from '../chain/contracts'

export type UriForm =
  'http' | 'ipfs' | 'bare-cid' | 'base64' | 'gzip' | 'percent-encoded' | 'raw-json' | 'empty' | 'garbage'

/** An ERC-8004 identity, and what becomes of it. Day n follows night n. */
interface Plan {
  /** The service that its file describes. */
  host: string
  form: UriForm
  /** Base when absent. */
  chainId?: ChainId
  /** Its file has the keys of early drafts. */
  legacy?: true
  /** Its file also lists an endpoint with `{agentId}` left unfilled. */
  template?: true
  /** Its host serves no proof. An impostor is moreover a stranger to the host. */
  unproven?: 'no-file' | 'impostor'
  /** It never changes agentWallet from the registrant to the wallet that the service is paid at. */
  keepsOwnWallet?: true
  /** Registers with an empty URI, and sets the real one on this day. */
  publishesOn?: number
  /** Passes to a new owner on this day, which empties agentWallet. */
  soldOn?: number
}

export interface Identity extends Plan {
  chainId: ChainId
  agentId: number
  /** The name of the wallet that registers it. */
  owner: string
}

/** In the order of registration, which decides the ids. Add only at the end. */
const PLANS: Plan[] = [
  { host: 'api.findwell.test', form: 'http' },
  { host: 'api.pixelplover.test', form: 'ipfs' },
  { host: 'api.farefulmar.test', form: 'base64' },
  { host: 'api.tickerloom.test', form: 'gzip' },
  { host: 'api.tidewatch.test', form: 'http' },
  { host: 'api.vulnvane.test', form: 'bare-cid' },
  { host: 'api.pagepeeler.test', form: 'percent-encoded', keepsOwnWallet: true },
  { host: 'walletwick.test', form: 'raw-json' },
  { host: 'cloudmarrow.test', form: 'base64', legacy: true },
  { host: 'geogannet.test', form: 'ipfs', template: true },
  { host: 'quietquail.test', form: 'http' },
  { host: 'api.findwell.test', form: 'base64', unproven: 'impostor' },
  { host: 'depdunlin.test', form: 'http', unproven: 'no-file' },
  { host: 'api.postpipit.test', form: 'ipfs', publishesOn: 5 },
  { host: 'phishpharos.test', form: 'http', soldOn: 11 },
  { host: 'vatvole.test', form: 'empty', unproven: 'no-file', keepsOwnWallet: true },
  { host: 'vectorvetch.test', form: 'garbage', unproven: 'no-file', keepsOwnWallet: true },
  { host: 'api.gaslantern.test', form: 'http', chainId: 1 },
  { host: 'api.tickerloom.test', form: 'ipfs', chainId: 1 },
  { host: 'mcp.lintlamprey.test', form: 'base64', chainId: 42161 },
  { host: 'paperheron.test', form: 'gzip', chainId: 42161, legacy: true },
]

export const IDENTITIES: readonly Identity[] = PLANS.map((plan, index) => {
  const chainOf = ({ chainId = BASE }: Plan): ChainId => chainId
  return {
    ...plan,
    chainId: chainOf(plan),
    agentId: PLANS.slice(0, index).filter((earlier) => chainOf(earlier) === chainOf(plan)).length,
    owner: plan.unproven === 'impostor' ? 'impostor' : `${plan.host}#owner`,
  }
})

/** Buys every identity that is sold. */
export const COLLECTOR = 'collector'

export function ownerOn({ owner, soldOn = Infinity }: Identity, night: number): string {
  return night > soldOn ? COLLECTOR : owner
}

/** How a file or a domain names an identity. */
export function referenceTo({ agentId, chainId }: Identity): { agentId: number; agentRegistry: string } {
  return { agentId, agentRegistry: `eip155:${chainId}:${IDENTITY_REGISTRY}` }
}
