import { chunked, sum } from '@/lib/core/collections'
import type { Protocol, Reason } from '@/lib/core/verdicts'
import { seededFraction } from '@/sandbox/seeded'

const FULL = { endpoints: 100_000, hosts: 5000 }
/** A host's nightly budget. What lay beyond it would be stored unprobed, and so for nothing. */
const LARGEST_HOST = 300
const ONE_IN_TWENTY = 20
export const LATENCY_MS = 100

/** Each kind of endpoint, its share in hundredths, and how a probe of it should end. */
export const KINDS = {
  'x402-v2': { protocol: 'x402', share: 60, reason: 'ok' },
  'x402-v1': { protocol: 'x402', share: 16, reason: 'ok' },
  'x402-gone': { protocol: 'x402', share: 4, reason: 'not_found' },
  'mcp-2026': { protocol: 'mcp', share: 4, reason: 'ok' },
  'mcp-2025-json': { protocol: 'mcp', share: 4, reason: 'ok' },
  'mcp-2025-session-sse': { protocol: 'mcp', share: 6, reason: 'ok' },
  'mcp-2024-sse': { protocol: 'mcp', share: 1, reason: 'ok' },
  'a2a-1.0': { protocol: 'a2a', share: 3, reason: 'ok' },
  'a2a-0.3': { protocol: 'a2a', share: 2, reason: 'ok' },
} as const satisfies Record<string, { protocol: Protocol; share: number; reason: Reason }>
export type Kind = keyof typeof KINDS

const DECK = (Object.keys(KINDS) as Kind[]).flatMap((kind) => Array<Kind>(KINDS[kind].share).fill(kind))

export interface Endpoint {
  /** Its place on its host. */
  index: number
  host: string
  kind: Kind
  /** As it is listed. */
  href: string
  method: 'GET' | 'POST'
  hangs: boolean
}

export interface Host {
  name: string
  endpoints: Endpoint[]
  /** A host that hangs may still serve robots.txt, as from a cache in front of it. That costs a prober more. */
  hangs: 'wholly' | 'but for robots.txt' | null
  hasRobots: boolean
  hasManifest: boolean
  compresses: boolean
}

/** A long tail, largest first: a few hosts fill their budget, and half have under ten endpoints. */
function hostSizes(hosts: number, endpoints: number): number[] {
  const sizesAt = (scale: number): number[] =>
    Array.from({ length: hosts }, (_, rank) =>
      Math.min(1 + Math.floor(scale * (hosts / (rank + 0.5) - 1)), LARGEST_HOST),
    )
  let scale = 0
  for (let step = LARGEST_HOST; step > 1e-6; step /= 2)
    if (sum(sizesAt(scale + step)) <= endpoints) scale += step
  const sizes = sizesAt(scale)
  const short = endpoints - sum(sizes)
  return sizes.map((size, rank) => size + (rank >= hosts - short ? 1 : 0))
}

function pathOf(kind: Kind, index: number): string {
  const { protocol } = KINDS[kind]
  // A host's first agent has its card at the well-known path.
  if (protocol === 'a2a') return index === 0 ? '/' : `/${index}/agent-card.json`
  return protocol === 'x402'
    ? `/${index}/api/v1/forecast`
    : `/${index}/${kind === 'mcp-2024-sse' ? 'sse' : 'mcp'}`
}

function hostOf(rank: number, size: number, firstSerial: number): Host {
  const name = `host-${rank}.test`
  const chance = (...what: (string | number)[]): number => seededFraction('farm', rank, ...what)
  // The second largest host is among those that hang, and in the costlier way.
  const isHanging = rank % ONE_IN_TWENTY === 1
  const endpoints = Array.from({ length: size }, (_, index): Endpoint => {
    const kind = DECK[Math.floor(chance(index) * DECK.length)] as Kind
    const serial = firstSerial + index
    return {
      index,
      host: name,
      kind,
      href: `http://${name}${pathOf(kind, index)}`,
      method: serial % 3 === 0 ? 'POST' : 'GET',
      hangs: isHanging || serial % ONE_IN_TWENTY === 0,
    }
  })
  return {
    name,
    endpoints,
    hangs: isHanging ? (rank % (2 * ONE_IN_TWENTY) === 1 ? 'but for robots.txt' : 'wholly') : null,
    hasRobots: chance('robots') < 1 / 2,
    hasManifest: chance('manifest') < 2 / 3,
    compresses: chance('gzip') < 1 / 3,
  }
}

/** The same hosts in every process. One host in twenty hangs, and so does one endpoint in twenty of the rest. */
export function populationOf(divisor: number): Host[] {
  let serial = 0
  return hostSizes(Math.round(FULL.hosts / divisor), Math.round(FULL.endpoints / divisor)).map(
    (size, rank) => {
      serial += size
      return hostOf(rank, size, serial - size)
    },
  )
}

/** Whole hosts of every size, with this many endpoints or more. Another `offset` gives others, where there are. */
export function sampleOf(hosts: Host[], endpoints: number, offset: number): Host[] {
  const total = sum(hosts.map((host) => host.endpoints.length))
  // An odd stride that five does not divide keeps the share of hosts that hang.
  const stride = [1, 3, 7, 9, 11, 13].findLast((one) => total / one >= endpoints) ?? 1
  return chunked(hosts, stride).flatMap((group) => group[(offset + (stride >> 1)) % stride] ?? [])
}

/** Twenty hosts of the mean size, of which one hangs. */
export function typicalOf(hosts: Host[]): Host[] {
  return hosts
    .filter(({ endpoints }) => endpoints.length <= FULL.endpoints / FULL.hosts)
    .slice(0, ONE_IN_TWENTY)
}

export function reasonFor({ kind, hangs }: Endpoint): Reason {
  return hangs ? 'timeout' : KINDS[kind].reason
}
