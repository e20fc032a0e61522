// A probe of each protocol as its official client is documented. Each gives a count or a price, or throws.
import { randomUUID } from 'node:crypto'
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client'
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { x402Client, x402HTTPClient } from '@x402/core/client'
import { parsePaymentRequired } from '@x402/core/schemas'
import type { Protocol } from '@/lib/core/verdicts'
import type { Endpoint } from './population'

type SdkProbe = (endpoint: Endpoint, timeoutMs: number) => Promise<number | string>

const payments = new x402HTTPClient(new x402Client())

/** The registry names a server's transport, so unlike Assay this need not find it out. */
async function countTools({ href, kind }: Endpoint, timeout: number): Promise<number> {
  const isOld = kind === 'mcp-2024-sse'
  const client = new Client(
    { name: 'loop', version: '1' },
    isOld ? {} : { versionNegotiation: { mode: 'auto' } },
  )
  const transport = new (isOld ? SSEClientTransport : StreamableHTTPClientTransport)(new URL(href))
  // The old transport waits for its stream without a limit.
  let timer: NodeJS.Timeout | undefined
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, timeout, new Error('No answer in time'))
  })
  try {
    await Promise.race([client.connect(transport, { timeout }), late])
    clearTimeout(timer)
    const { tools } = await client.listTools(undefined, { timeout })
    if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession()
    return tools.length
  } finally {
    clearTimeout(timer)
    await client.close()
  }
}

async function countSkills({ href }: Endpoint, timeoutMs: number): Promise<number> {
  const fetchImpl: typeof fetch = (url, init) =>
    fetch(url, { ...init, signal: AbortSignal.timeout(timeoutMs) })
  const options = { fetchImpl, legacyCompat: { enabled: true } }
  const card = await new DefaultAgentCardResolver(options).resolve(
    href,
    href.endsWith('.json') ? '' : undefined,
  )
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory(options)],
  }).createFromAgentCard(card)
  await client.getTask({ id: randomUUID(), tenant: '' }).catch((error: Error) => {
    if (!/not ?found/i.test(error.name + error.message)) throw error
  })
  return card.skills.length
}

async function readPrice({ href, method }: Endpoint, timeoutMs: number): Promise<string> {
  const response = await fetch(href, {
    method,
    signal: AbortSignal.timeout(timeoutMs),
    ...(method === 'POST' && { headers: { 'content-type': 'application/json' }, body: '{}' }),
  })
  const body = await response.text()
  if (response.status !== 402) throw new Error(`HTTP ${response.status}`)
  const terms = parsePaymentRequired(
    payments.getPaymentRequiredResponse((name) => response.headers.get(name), JSON.parse(body)),
  )
  const option = terms.data?.accepts[0]
  if (!option) throw new Error('No usable terms')
  return 'amount' in option ? option.amount : option.maxAmountRequired
}

export const SDK_PROBES: Record<Protocol, SdkProbe> = { mcp: countTools, a2a: countSkills, x402: readPrice }
