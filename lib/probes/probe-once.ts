import type { Config } from '@/lib/core/config'
import { PROTOCOLS, type Protocol, type Verdict } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'
import { asOurFault, type ProbeResult, probe } from './probe'
import { Robots } from './robots'

// With no other host to compare with, these may as well be our own network.
const MAY_BE_OURS = /^(?:EAI_AGAIN|ENETUNREACH)$/
const MOST_TELLING: Verdict[] = ['confirmed', 'gated', 'down', 'disallowed', 'untested', 'invalid']

interface Request {
  url: URL
  /** When absent, each is tried until one confirms. */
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
    const result = await probe(outbound, { protocol, url, listings })
    results.push({ protocol, ...(MAY_BE_OURS.test(result.detail) ? asOurFault(result) : result) })
    if (result.verdict === 'confirmed' || result.status === null) break
  }
  return results.reduce((best, result) =>
    MOST_TELLING.indexOf(result.verdict) < MOST_TELLING.indexOf(best.verdict) ? result : best,
  )
}
