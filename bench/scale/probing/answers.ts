import type { ServerResponse } from 'node:http'
import { dig, type JsonObject } from '@/lib/core/json'
import { STATELESS_VERSION } from '@/lib/protocols/mcp/messages'
import { cardOf, manifestOf, ROBOTS_TXT, termsOf, toolsOf } from './documents'
import { type Endpoint, type Host, KINDS } from './population'

export interface Asked {
  method: string
  path: string
  /** The body, parsed. */
  message: unknown
  response: ServerResponse
}

export interface Answer {
  status: number
  headers?: Record<string, string>
  body?: string
  staysOpen?: true
}

const NOT_FOUND: Answer = { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not Found' }
const EVENT_STREAM = { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' }
const SERVER_INFO = { name: 'forecaster', version: '1.2.0' }
const NO_SUCH_METHOD = { error: { code: -32601, message: 'Method not found' } }

/** The open streams of the 2024 transport. */
const streams = new Map<Endpoint, ServerResponse>()

function json(status: number, document: unknown, headers?: Record<string, string>): Answer {
  return {
    status,
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(document),
  }
}

function event(message: JsonObject): string {
  return `event: message\ndata: ${JSON.stringify(message)}\n\n`
}

function mcpOutcome(endpoint: Endpoint, method: unknown): JsonObject {
  const capabilities = { tools: {} }
  if (endpoint.kind === 'mcp-2026') {
    const common = { resultType: 'complete', ttlMs: 0, cacheScope: 'public' }
    if (method === 'tools/list') return { result: { ...common, tools: toolsOf(endpoint) } }
    const _meta = { 'io.modelcontextprotocol/serverInfo': SERVER_INFO }
    return { result: { ...common, supportedVersions: [STATELESS_VERSION], capabilities, _meta } }
  }
  if (method === 'tools/list') return { result: { tools: toolsOf(endpoint) } }
  if (method !== 'initialize') return NO_SUCH_METHOD
  const protocolVersion = endpoint.kind === 'mcp-2024-sse' ? '2024-11-05' : '2025-11-25'
  return { result: { protocolVersion, capabilities, serverInfo: SERVER_INFO } }
}

function answerMcp(endpoint: Endpoint, { method, path, message, response }: Asked): Answer {
  const id = dig(message, 'id')
  const reply = (): JsonObject => ({ jsonrpc: '2.0', id, ...mcpOutcome(endpoint, dig(message, 'method')) })
  if (endpoint.kind === 'mcp-2024-sse') {
    if (method === 'GET') {
      streams.set(endpoint, response)
      const body = `event: endpoint\ndata: /${endpoint.index}/messages\n\n`
      return { status: 200, headers: EVENT_STREAM, body, staysOpen: true }
    }
    if (!path.endsWith('/messages')) return NOT_FOUND
    if (id !== undefined) streams.get(endpoint)?.write(event(reply()))
    return { status: 202, body: 'Accepted' }
  }
  if (method !== 'POST') return { status: method === 'DELETE' ? 200 : 405 }
  if (id === undefined) return { status: 202 }
  if (endpoint.kind !== 'mcp-2025-session-sse') return json(200, reply())
  if (dig(message, 'method') === 'server/discover')
    return json(400, { jsonrpc: '2.0', id: null, error: { code: -32000, message: 'Server not initialized' } })
  const headers = { ...EVENT_STREAM, 'mcp-session-id': `session-${endpoint.index}` }
  return { status: 200, headers, body: event(reply()) }
}

function answerA2a(endpoint: Endpoint, { method, message }: Asked): Answer {
  if (method === 'GET') return json(200, cardOf(endpoint))
  return json(200, {
    jsonrpc: '2.0',
    id: dig(message, 'id'),
    error: { code: -32001, message: 'Task not found' },
  })
}

function answerX402(endpoint: Endpoint): Answer {
  if (endpoint.kind === 'x402-gone') return NOT_FOUND
  if (endpoint.kind === 'x402-v1') return json(402, termsOf(endpoint))
  return json(402, {}, { 'payment-required': btoa(JSON.stringify(termsOf(endpoint))) })
}

const ANSWERS = { mcp: answerMcp, a2a: answerA2a, x402: answerX402 }

function endpointAt({ endpoints }: Host, path: string): Endpoint | undefined {
  if (path !== '/.well-known/agent-card.json') return endpoints[Number.parseInt(path.slice(1), 10)]
  return endpoints[0] && KINDS[endpoints[0].kind].protocol === 'a2a' ? endpoints[0] : undefined
}

/** What a host answers, or null where it never will. */
export function answerOf(host: Host, asked: Asked): Answer | null {
  const { path } = asked
  if (path === '/robots.txt' && host.hangs !== 'wholly')
    return host.hasRobots
      ? { status: 200, headers: { 'content-type': 'text/plain' }, body: ROBOTS_TXT }
      : NOT_FOUND
  if (host.hangs) return null
  if (path === '/.well-known/x402' && host.hasManifest) return json(200, manifestOf(host))
  const endpoint = endpointAt(host, path)
  if (!endpoint) return NOT_FOUND
  return endpoint.hangs ? null : ANSWERS[KINDS[endpoint.kind].protocol](endpoint, asked)
}
