import type { JsonObject } from '@/lib/core/json'
import type { RpcAnswer } from '@/lib/protocols/json-rpc'

export const MAX_MCP_BYTES = 4 * 1024 * 1024

export const POST_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
}

export interface CallResult {
  status: number
  answer: RpcAnswer | null
}

/** One way of talking to an MCP server. */
export interface Channel {
  readonly transport: 'streamable-http' | 'sse'
  call(method: string, params?: JsonObject): Promise<CallResult>
  notify(method: string): Promise<void>
}
