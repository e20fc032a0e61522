import type { Config } from '@/lib/core/config'
import { PROTOCOLS, type Protocol, type Verdict } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'
import { asOurFault, type ProbeResult, probe } from './probe'
import { Robots } from './robots'

// With no other host to compare with, this may as well be our own network.
const MAY_BE_OURS = 'EAI_AGAIN'
const MOST_TELLING: Verdict[] = ['gated', 'down', 'disallowed', 'untested', 'invalid']

interface Request {
  url: URL
  /** When absent, each is tried until one is recognised. */
  protocol?: Protocol
  listings: ListedTerms[]
  trustedOrigin?: string
}

function likeliestFirst({ url, listings }: Request): Protocol[] {
  const hint = /\/(?:mcp|sse)\/?$/.test(url.pathname)
    ? 'mcp'
    : /^\/$|agent(?:-card)?\.json$|a2a/.test(url.pathname)
      ? 'a2a'
      : 'x402'
  return listings.length > 0 ? ['x402'] : [hint, ...PROTOCOLS.filter((protocol) => protocol !== hint)]
}

/** The address has shown which protocol it means to speak, or has asked us to stop. */
function settles(protocol: Protocol, { observation, status, reason }: ProbeResult): boolean {
  return observation !== null || (protocol === 'x402' && status === 402) || reason === 'rate_limited'
}

/** A probe outside any run, for the command line and the submit form. It is never stored as evidence. */
export async function probeOnce(
  config: Config,
  http: HttpClient,
  request: Request,
): Promise<ProbeResult & { protocol: Protocol }> {
  const { url, listings, trustedOrigin } = request
  const outbound = {
    http,
    robots: new Robots(http, trustedOrigin),
    timeoutMs: config.timeoutMs,
    trustedOrigin,
  }
  const results: (ProbeResult & { protocol: Protocol })[] = []
  for (const protocol of request.protocol ? [request.protocol] : likeliestFirst(request)) {
    // A card is found at the origin whatever the path, and must not vouch for a path that is gated or down.
    if (protocol === 'a2a' && results.some(({ verdict }) => verdict === 'gated' || verdict === 'down'))
      continue
    const found = await probe(outbound, { protocol, url, listings })
    const result = { protocol, ...(found.detail === MAY_BE_OURS ? asOurFault(found) : found) }
    if (settles(protocol, result)) return result
    results.push(result)
    if (result.status === null) break
  }
  return results.reduce((best, result) =>
    MOST_TELLING.indexOf(result.verdict) < MOST_TELLING.indexOf(best.verdict) ? result : best,
  )
}
