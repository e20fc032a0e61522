import { createMcpHandler, Server } from '@modelcontextprotocol/server'
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv'
import type { RequestHandler } from 'express'
import { versionOn } from '../behaviour/releases'
import type { McpOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { fromFetchHandler } from './fetch-adapter'
import { callTool, listTools } from './tool-handlers'

// Shared, because each request gets a new server and each server would build its own.
const jsonSchemaValidator = new AjvJsonSchemaValidator()

/** The 2.x SDK: 2026-07-28, and the 2025 revisions too for a dual server. */
export function modernEndpoint(service: Service, offer: McpOffer, clock: Clock): RequestHandler {
  const legacy = offer.style === 'dual' ? 'stateless' : 'reject'
  return fromFetchHandler(createMcpHandler(() => modernServer(service, offer, clock), { legacy }).fetch)
}

function modernServer(service: Service, offer: McpOffer, clock: Clock): Server {
  const server = new Server(
    { name: offer.slug, title: service.name, version: versionOn(service, clock.night) },
    { capabilities: { tools: {} }, instructions: service.description, jsonSchemaValidator },
  )
  server.setRequestHandler('tools/list', () => listTools(service, clock.night))
  server.setRequestHandler('tools/call', ({ params }) => callTool(service, params, clock.night))
  return server
}
