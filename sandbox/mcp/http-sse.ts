import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js'
import type { RequestHandler } from 'express'

export interface HttpSseEndpoints {
  stream: RequestHandler
  messages: RequestHandler
}

/** The 2024 transport: a session lasts exactly as long as its stream. */
export function httpSseEndpoints(newServer: () => Server, messagesPath: string): HttpSseEndpoints {
  const sessions = new Map<string, SSEServerTransport>()
  return {
    stream: async (_request, response) => {
      const transport = new SSEServerTransport(messagesPath, response)
      sessions.set(transport.sessionId, transport)
      response.once('close', () => sessions.delete(transport.sessionId))
      await newServer().connect(transport)
    },
    messages: async (request, response) => {
      const transport = sessions.get(String(request.query.sessionId))
      if (transport) await transport.handlePostMessage(request, response)
      else response.status(404).json({ error: 'Session not found' })
    },
  }
}
