export const PROTOCOLS = ['mcp', 'a2a', 'x402'] as const
export type Protocol = (typeof PROTOCOLS)[number]

export const PROTOCOL_LABELS: Record<Protocol, string> = { mcp: 'MCP', a2a: 'A2A', x402: 'x402' }

export const VERDICTS = ['confirmed', 'down', 'invalid', 'gated', 'disallowed', 'untested'] as const
export type Verdict = (typeof VERDICTS)[number]

/** Every way that a probe can end. Reasons are stored and published: add, but never rename or remove. */
export const REASONS = {
  ok: { verdict: 'confirmed', text: 'Spoke the protocol' },

  dns: { verdict: 'down', text: 'The name does not resolve' },
  connection: { verdict: 'down', text: 'The connection failed' },
  tls: { verdict: 'down', text: 'The certificate or TLS handshake failed' },
  timeout: { verdict: 'down', text: 'No complete answer in time' },
  server_error: { verdict: 'down', text: 'Answered with a server error' },

  not_protocol: { verdict: 'invalid', text: 'Answers HTTP, but not the protocol' },
  not_found: { verdict: 'invalid', text: 'Nothing is at the listed address' },
  too_large: { verdict: 'invalid', text: 'The answer passed the size limit' },
  bad_encoding: { verdict: 'invalid', text: 'The answer could not be decompressed' },
  too_many_redirects: { verdict: 'invalid', text: 'Redirects too many times' },
  bad_redirect: { verdict: 'invalid', text: 'Redirects to an unusable address' },
  no_card: { verdict: 'invalid', text: 'Serves no agent card' },
  no_endpoint: { verdict: 'invalid', text: 'The card names no A2A endpoint' },
  no_skills: { verdict: 'invalid', text: 'A 1.0 card must list a skill' },
  no_terms: { verdict: 'invalid', text: 'Answers 402 with no x402 terms' },
  bad_terms: { verdict: 'invalid', text: 'No payment option is complete' },
  bad_amount: { verdict: 'invalid', text: 'The price is not a whole number of atomic units' },
  v2_without_header: {
    verdict: 'invalid',
    text: 'Version 2 terms are missing from the PAYMENT-REQUIRED header',
  },
  no_challenge: { verdict: 'invalid', text: 'A paid route answered without asking for payment' },

  oauth: { verdict: 'gated', text: 'Asks for an OAuth sign-in' },
  auth: { verdict: 'gated', text: 'Asks for credentials' },
  payment: { verdict: 'gated', text: 'Asks for payment before it will speak' },
  wallet_sign_in: { verdict: 'gated', text: 'Asks for a wallet sign-in' },

  robots_rule: { verdict: 'disallowed', text: 'robots.txt asks us not to probe' },
  robots_unreachable: { verdict: 'disallowed', text: 'robots.txt answered with a server error' },

  rate_limited: { verdict: 'untested', text: 'We were asked to slow down' },
  bot_challenge: { verdict: 'untested', text: 'A bot challenge stood in the way' },
  needs_input: { verdict: 'untested', text: 'Needs input that the listing does not give' },
  method_refused: { verdict: 'untested', text: 'Refuses the methods that we may use' },
  unsafe_method: { verdict: 'untested', text: 'Listed with a method that we never send' },
  unsupported_client: { verdict: 'untested', text: 'Needs a protocol version or capability that we lack' },
  card_only: { verdict: 'untested', text: 'The card is sound, but the agent was not seen running' },
  private_address: { verdict: 'untested', text: 'Leads to an address that we do not contact' },
  host_budget: { verdict: 'untested', text: "The host's nightly budget was spent" },
  our_network: { verdict: 'untested', text: 'Our own network failed' },
  our_error: { verdict: 'untested', text: 'Our own prober failed' },
  /** No probe is stored with this one: it is how a rating reads a probe that was corrected. */
  set_aside: { verdict: 'untested', text: 'A ruling set the failure aside' },
} as const satisfies Record<string, { verdict: Verdict; text: string }>

export type Reason = keyof typeof REASONS

const IS_HALT = Symbol.for('assay.halt')

/** Ends a request or a probe early, for a reason that becomes its result. */
export class Halt extends Error {
  override name = 'Halt'
  readonly [IS_HALT] = true

  /** The site's pages and routes share one HTTP client, and each of their bundles has a copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this, and keeps the usual test
    if (this !== Halt) return super[Symbol.hasInstance](value)
    return value instanceof Error && IS_HALT in value
  }

  constructor(
    readonly reason: Reason,
    readonly detail = '',
    readonly retryAfterSeconds: number | null = null,
  ) {
    super(detail ? `${REASONS[reason].text}: ${detail}` : REASONS[reason].text)
  }
}

/** For `.catch()` on a request that is worth trying but need not work. Our own bugs still surface. */
export function ignoreHalt(error: unknown): null {
  if (error instanceof Halt) return null
  throw error
}

/** The same, for a caller that wants to know why it did not work. */
export function asHalt(error: unknown): Halt {
  if (error instanceof Halt) return error
  throw error
}
