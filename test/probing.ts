import type { Protocol } from '@/lib/core/verdicts'
import { probe } from '@/lib/probes/probe'
import { Robots } from '@/lib/probes/robots'
import { readListedTerms } from '@/lib/protocols/x402/bazaar-item'
import { type Script, serve, testClient } from './loopback'

/** Long enough for a loaded machine to answer, in tests that wait for one request to time out and then go on. */
export const SHORT_TIMEOUT_MS = 1500

/** A way out on which every `.test` host is the server at this loopback port. */
export function outboundTo(port: number, timeoutMs = 30_000) {
  const { config, http } = testClient({
    ASSAY_MODE: 'sandbox',
    ASSAY_INTERNAL_SANDBOX_PORT: port,
    ASSAY_TIMEOUT_MS: timeoutMs,
  })
  return { config, http, robots: new Robots(http), timeoutMs }
}

interface Options {
  /** Bazaar items. */
  listings?: Record<string, unknown>[]
  timeoutMs?: number
}

/** Probes a path of `svc.test`, served from a script. `requests` and `lines` leave robots.txt out. */
export async function probeScript(protocol: Protocol, path: string, script: Script, options: Options = {}) {
  const server = await serve(script)
  const result = await probe(outboundTo(server.port, options.timeoutMs), {
    protocol,
    url: new URL(path, 'http://svc.test'),
    listings: (options.listings ?? []).map((item) => readListedTerms(item).terms),
  })
  const requests = server.requests.filter(({ path }) => path !== '/robots.txt')
  return { ...result, server, requests, lines: requests.map(({ line }) => line) }
}
