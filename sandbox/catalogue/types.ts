/** How a service departs from simply working. Nights count from 0, and `from` and `to` are included. */
export type Character =
  | { kind: 'flaky'; rate: number }
  | { kind: 'outage'; from: number; to: number }
  | { kind: 'dead'; from: number }
  | { kind: 'hangs'; nights: number[] }
  | { kind: 'slowing' }
  | { kind: 'rate-limited'; rate: number }
  | { kind: 'bot-challenge'; from: number }
  | { kind: 'parked'; from: number }
  | { kind: 'gated'; by: 'oauth' | 'api-key' }
  | { kind: 'robots-blocked'; path: string; agent?: string }
  | { kind: 'robots-unavailable' }
  | { kind: 'agent-down'; from: number }
  | { kind: 'changing-tools'; added: Record<string, number>; removed?: Record<string, number> }
  | { kind: 'repriced'; from: number; percent: number; relistedOn?: number }
  | { kind: 'new-recipient'; from: number }
  | { kind: 'rotating-recipient' }
  | { kind: 'borrowed-wallet'; of: string }
  | { kind: 'sister-host'; of: string }
  | { kind: 'answers-free'; tool: string; from: number }

export type Route = `${'GET' | 'POST'} /${string}`

/** One thing a service does: an MCP tool, an A2A skill and, given a price in millionths of a USDC, a paid route. */
export type Tool =
  | readonly [name: string, description: string]
  | readonly [name: string, description: string, route: Route, price: number]

export interface McpOffer {
  /**
   * `modern` (2026-07-28 only) and `dual` run on the 2.x SDK. The rest run on 1.x: Streamable HTTP with or
   * without sessions, replying in SSE or JSON, and `http-sse`, the 2024 transport.
   */
  style: 'modern' | 'dual' | 'sessions' | 'sessions-json' | 'stateless' | 'stateless-json' | 'http-sse'
  /** The registry name after the slash. */
  slug: string
  /** Publishes under `io.github.<org>` and not under its own domain. */
  githubOrg?: string
  /** `owner/name`, on GitHub. */
  repository?: string
  /** Lists a `{region}` template whose default is this. */
  region?: string
  deprecatedOn?: number
  /** From a night on, and with no new release, this tool's description gives an agent a harmful order. */
  poisoned?: { tool: string; from: number }
  /** A tool that is hinted to be read-only, truly or not. */
  hintedReadOnly?: string
}

export interface A2aOffer {
  version: '1.0' | '0.3' | '0.2'
  /** HTTP+JSON in place of JSON-RPC. */
  rest?: true
  /** Version 1.0 only. */
  signature?: 'own-key' | 'edited-after-signing' | 'strangers-key'
}

export type NetworkName = 'base' | 'base-sepolia' | 'solana'
export type BazaarName = 'north' | 'south'

export interface X402Offer {
  version: 1 | 2
  bazaars: BazaarName[]
  /** Base alone when absent. */
  networks?: NetworkName[]
  /** A tool whose route appears in the host's own manifest and in no Bazaar. */
  manifestOnly?: string
  /** Checks the request body before it quotes a price. */
  needsBody?: true
  /** On Base it is paid at a smart wallet, which has yet to be deployed. */
  smartWallet?: true
}

export interface Service {
  host: string
  /** `@owner/name`, on a shared host. */
  tenant?: string
  name: string
  description: string
  /** The one argument that all its tools take. */
  input: readonly [name: string, example: string]
  tools: readonly [Tool, ...Tool[]]
  mcp?: McpOffer
  a2a?: A2aOffer
  x402?: X402Offer
  /** Solid when absent. */
  character?: Character
  /** A typical reply time, for the few that are slower than a seeded one would be. */
  latencyMs?: number
  /** Until this night the host does not exist. */
  launchesOn?: number
  /** From this night the registries drop it, though it still answers. */
  delistedOn?: number
  unlisted?: true
}
