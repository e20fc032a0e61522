import { type Request, Router } from 'express'
import type { Clock } from '../clock'
import { type McpEntry, mcpEntriesOn } from './mcp-entries'
import { badRequest, integerParam, textParam } from './query'

const DEFAULT_LIMIT = 30
const MAX_LIMIT = 100
const SERVER_SCHEMA = 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json'

export function mcpRegistry(clock: Clock): Router {
  return Router().get('/v0.1/servers', (request, response) => {
    const limit = integerParam(request, 'limit', DEFAULT_LIMIT, 1, MAX_LIMIT)
    const cursor = textParam(request, 'cursor') ?? ''
    const remaining = mcpEntriesOn(clock.night)
      .filter(matcher(request, clock))
      .filter((entry) => cursorOf(entry) > cursor)
      .sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1))
    const page = remaining.slice(0, limit)
    const last = remaining.length > limit ? page.at(-1) : undefined
    response.json({
      servers: page.map((entry) => row(entry, clock)),
      metadata: { nextCursor: last && cursorOf(last), count: page.length },
    })
  })
}

function matcher(request: Request, clock: Clock): (entry: McpEntry) => boolean {
  const version = textParam(request, 'version')
  const since = textParam(request, 'updated_since')
  const sinceMs = since === undefined ? -Infinity : Date.parse(since)
  if (Number.isNaN(sinceMs)) throw badRequest('updated_since must be an RFC 3339 time')
  // An incremental reader has to learn of deletions, so it always gets them.
  const includeDeleted = since !== undefined || textParam(request, 'include_deleted') === 'true'

  return (entry) =>
    (includeDeleted || entry.status !== 'deleted') &&
    clock.startOf(entry.updatedOn).getTime() > sinceMs &&
    (version === 'latest' ? entry.isLatest : version === undefined || version === entry.server.version)
}

function cursorOf({ server }: McpEntry): string {
  return `${server.name}:${server.version}`
}

function row({ server, status, publishedOn, updatedOn, isLatest }: McpEntry, clock: Clock): object {
  return {
    server: { $schema: SERVER_SCHEMA, ...server },
    _meta: {
      'io.modelcontextprotocol.registry/official': {
        status,
        publishedAt: clock.startOf(publishedOn).toISOString(),
        updatedAt: clock.startOf(updatedOn).toISOString(),
        isLatest,
      },
    },
  }
}
