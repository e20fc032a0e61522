import { randomUUID } from 'node:crypto'
import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import type { RequestHandler, Response } from 'express'

/** Per service. A client need not end its session, so the oldest makes way. */
export const MAX_SESSIONS = 16

export function statelessEndpoint(newServer: () => Server, enableJsonResponse: boolean): RequestHandler {
  return async (request, response) => {
    if (request.method !== 'POST') return refuse(response.set('Allow', 'POST'), 405, 'Method not allowed')
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse })
    response.once('close', () => void transport.close())
    await newServer().connect(transport)
    await transport.handleRequest(request, response)
  }
}

export function sessionEndpoint(newServer: () => Server, enableJsonResponse: boolean): RequestHandler {
  const sessions = new Map<string, StreamableHTTPServerTransport>()

  async function openTransport(): Promise<StreamableHTTPServerTransport> {
    const transport = new StreamableHTTPServerTransport({
      enableJsonResponse,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        sessions.set(id, transport)
        if (sessions.size > MAX_SESSIONS) await sessions.values().next().value?.close()
      },
    })
    transport.onclose = () => sessions.delete(transport.sessionId ?? '')
    await newServer().connect(transport)
    return transport
  }

  return async (request, response) => {
    const id = request.get('Mcp-Session-Id')
    const transport = id ? sessions.get(id) : await openTransport()
    if (!transport) return refuse(response, 404, 'Session not found')
    await transport.handleRequest(request, response)
  }
}

function refuse(response: Response, status: number, message: string): void {
  response.status(status).json({ jsonrpc: '2.0', id: null, error: { code: -32000, message } })
}
