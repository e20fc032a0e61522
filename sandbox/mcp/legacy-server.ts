import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv'
import { versionOn } from '../behaviour/releases'
import type { McpOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { callTool, listTools } from './tool-handlers'

// Shared, because each connection gets a new server and each server would build its own.
const jsonSchemaValidator = new AjvJsonSchemaValidator()

/** The 1.x SDK, which stops at revision 2025-11-25. One server serves one connection. */
export function legacyServer(service: Service, offer: McpOffer, clock: Clock): Server {
  const server = new Server(
    { name: offer.slug, title: service.name, version: versionOn(service, clock.night) },
    { capabilities: { tools: {} }, instructions: service.description, jsonSchemaValidator },
  )
  server.setRequestHandler(ListToolsRequestSchema, () => listTools(service, clock.night))
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => callTool(service, params, clock.night))
  return server
}
