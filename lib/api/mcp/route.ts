import { createMcpHandler, ProtocolErrorCode } from '@modelcontextprotocol/server'
import { Refusal } from '@/lib/core/errors'
import { dig, parseJson } from '@/lib/core/json'
import { log } from '@/lib/core/log'
import { CHECK_LIMITS } from '@/lib/policy/check/input'
import type { Bureau } from '@/lib/reputation/bureau'
import { withHeaders } from '../public-read'
import { allowanceHeaders, limitReads } from '../read-limits'
import { readBytes } from '../requests'
import { isValidOrigin } from './origins'
import { MCP_DOCS_PATH, serverFor } from './server'

/** The largest request is a check with its quote. */
export const MAX_MCP_BODY_BYTES = CHECK_LIMITS.bodyBytes
/** Only the revision of 2025-03-26 has batches. */
export const MAX_BATCH = 10

/** What the SDK itself answers with for a fault of the transport. */
const TRANSPORT_ERROR = -32000

const ALLOWED = 'POST, OPTIONS'

const CROSS_ORIGIN = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'ratelimit, ratelimit-policy, retry-after',
}

/** A 2025 client goes on to try GET, and must be able to read that there is no stream. */
const PREFLIGHT = {
  allow: ALLOWED,
  'access-control-allow-methods': 'GET, POST',
  'access-control-allow-headers':
    'authorization, content-type, last-event-id, mcp-method, mcp-name, mcp-protocol-version, mcp-session-id, *',
  'access-control-max-age': '86400',
}

function rpcError(status: number, code: number, message: string, headers: HeadersInit = {}): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers })
}

async function answerPost(bureau: Bureau, request: Request): Promise<Response> {
  const body = parseJson(new TextDecoder().decode(await readBytes(request, MAX_MCP_BODY_BYTES)))
  if (body === undefined) return rpcError(400, ProtocolErrorCode.ParseError, 'The body is not JSON.')
  const messages = [body].flat()
  if (messages.length > MAX_BATCH)
    return rpcError(400, ProtocolErrorCode.InvalidRequest, `A batch may hold ${MAX_BATCH} messages at most.`)
  // A tool draws on its own allowance, so that it is the model who reads the refusal.
  const others = messages.filter((message) => dig(message, 'method') !== 'tools/call').length
  if (others > 0) await limitReads(bureau.config, request, 'ratings', others)
  return createMcpHandler(() => serverFor(bureau, request)).fetch(request, { parsedBody: body })
}

function answerOther({ config }: Bureau, { method, headers }: Request): Response {
  if (method === 'OPTIONS') return new Response(null, { status: 204, headers: PREFLIGHT })
  const accept = headers.get('accept') ?? ''
  if (accept.includes('text/html') && !accept.includes('text/event-stream'))
    return new Response(null, { status: 303, headers: { location: MCP_DOCS_PATH } })
  const message = `This is Assay's MCP server, which takes JSON-RPC by POST. See ${config.publicUrl}${MCP_DOCS_PATH}`
  return rpcError(405, TRANSPORT_ERROR, message, { allow: ALLOWED })
}

function failure(error: unknown): Response {
  if (!(error instanceof Refusal)) {
    log.error('A request failed', { event: 'request.failed', error })
    return rpcError(500, ProtocolErrorCode.InternalError, 'Something failed on our side.')
  }
  const { retryAfter } = error.members
  return rpcError(
    error.status,
    TRANSPORT_ERROR,
    error.message,
    retryAfter ? { 'retry-after': `${retryAfter}` } : {},
  )
}

/** Streamable HTTP without sessions, in the revision of 2026-07-28 and those of 2025. */
export async function serveMcp(bureau: Bureau, request: Request): Promise<Response> {
  const origin = request.headers.get('origin')
  if (origin !== null && !isValidOrigin(origin, bureau.config.publicUrl))
    return rpcError(403, TRANSPORT_ERROR, 'Pages of this origin may not call this server.')
  const response =
    request.method === 'POST'
      ? await answerPost(bureau, request).catch(failure)
      : answerOther(bureau, request)
  return withHeaders(response, {
    'cache-control': 'no-store, no-transform',
    ...CROSS_ORIGIN,
    ...allowanceHeaders(request),
  })
}
