import { BASE, EVM_ADDRESS, findNetwork, networkId, normalAddress, SOLANA, SOLANA_ADDRESS } from './networks'

const PAYMENT_NETWORKS = new Map([
  [
    BASE,
    {
      explorer: 'https://basescan.org',
      address: EVM_ADDRESS,
      problem: 'An address on Base is 0x and 40 hexadecimal digits.',
    },
  ],
  [
    SOLANA,
    {
      explorer: 'https://explorer.solana.com',
      address: SOLANA_ADDRESS,
      problem: 'An address on Solana is 32 to 44 base58 characters.',
    },
  ],
])

export interface WalletId {
  /** CAIP-2. */
  network: string
  address: string
}

export function servicePath(id: string): string {
  return `/services/${encodeURIComponent(id)}`
}

/** It serves a subject whether or not any source lists it as a service. */
export function reputationPath(id: string, capability?: string): string {
  return withQuery(`${servicePath(id)}/reputation`, { capability })
}

/** What a service's scorecard rests on. With a section, it leads to that part. */
export function evidencePath(id: string, section?: string): string {
  return `${servicePath(id)}/evidence${section ? `#${section}` : ''}`
}

/** A published run's page. */
export function runPath(id: number): string {
  return `/runs/${id}`
}

/** One of a run's downloads, such as `data.json`. */
export function runFilePath(id: number, file: string): string {
  return `${runPath(id)}/${file}`
}

/** The operator's page, or its page for one run, published or not. */
export function operatorPath(runId?: number): string {
  return runId === undefined ? '/operator' : `/operator/runs/${runId}`
}

export function attestPath(id: string): string {
  return `${servicePath(id)}/attest`
}

export function organizationPath(anchor: string): string {
  return `/organizations/${encodeURIComponent(anchor)}`
}

/** A tag is opaque and may be `..`, which no path segment can carry. */
export function rankingPath(capability: string): string {
  return withQuery('/rankings', { capability })
}

export function endpointPath(id: number): string {
  return `/endpoints/${id}`
}

/** `next` is the page of this site to go on to. */
export function signInPath(next?: string): string {
  return withQuery('/sign-in', { next })
}

export function claimPath(service?: string): string {
  return withQuery('/claim', { service })
}

export function dashboardPath(service?: string): string {
  return service ? `/dashboard${servicePath(service)}` : '/dashboard'
}

export function casePath(id: number): string {
  return `/cases/${id}`
}

export function disputePath(subject: string, target: string): string {
  return withQuery('/cases/new', { subject, target })
}

export function replyPath(subject: string, target: string): string {
  return withQuery('/replies/new', { subject, target })
}

export function replyPagePath(id: number): string {
  return `/replies/${id}`
}

export function reviewPath(service: string): string {
  return `${servicePath(service)}/review`
}

export function complaintPath(service: string): string {
  return `${servicePath(service)}/complain`
}

/** With a finding's id, it leads to that finding. */
export function auditPath(id: number, finding?: string): string {
  return `/audits/${id}${finding ? `#finding-${finding}` : ''}`
}

/** Where an audit is commissioned. `source` fills in the form: a GitHub URL, or an MCP server's. */
export function commissionPath(source?: string): string {
  return withQuery('/audits/new', { source })
}

export function orderPath(id: string): string {
  return `/orders/${encodeURIComponent(id)}`
}

export function comparePath(ids: string[]): string {
  return withQuery('/compare', { services: ids.join(',') })
}

/** The check before paying, with a URL filled in. */
export function checkPath(url?: string): string {
  return withQuery('/check', { url })
}

export function listPath(id: string): string {
  return `/lists/${encodeURIComponent(id)}`
}

/** The Atom feed of a service's page or a list's. */
export function feedPath(pagePath: string): string {
  return `${pagePath}/feed.atom`
}

export function badgePath(service: string): string {
  return `/api/v1${servicePath(service)}/badge.svg`
}

/** Where webhooks are managed. `subject` fills in the form. */
export function webhooksPath(subject?: string): string {
  return withQuery('/dashboard/webhooks', { subject })
}

export function networkName(network: string): string {
  return findNetwork(network)?.name ?? network
}

export function walletPath({ network, address }: WalletId): string {
  return `/wallets/${networkName(network)}/${encodeURIComponent(address)}`
}

/** The wallet that a path's two segments name, or what is wrong with them. */
export function readWalletId(given: WalletId): WalletId | string {
  const network = networkId(given.network)
  const rules = PAYMENT_NETWORKS.get(network)
  if (!rules) {
    const names = [...PAYMENT_NETWORKS.keys()].map(networkName).join(' or ')
    return `The network must be ${names}, by that name or its CAIP-2 id.`
  }
  return rules.address.test(given.address)
    ? { network, address: normalAddress(given.address) }
    : rules.problem
}

/** A page of the network's public block explorer, which knows nothing of the sandbox's chains. */
export function explorerUrl(network: string, kind: 'tx' | 'address', id: string): string | null {
  const explorer = PAYMENT_NETWORKS.get(network)?.explorer
  return explorer ? `${explorer}/${kind}/${encodeURIComponent(id)}` : null
}

/** A category's IRI as a DCAT theme. */
export function themeIri(publicUrl: string, category: string): string {
  return `${publicUrl}/themes.jsonld#${category}`
}

export type Query = Record<string, string | number | undefined>

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return given.length === 0
    ? path
    : `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
}
