import { z } from 'zod'
import { sitemapQuery } from '../../crawlers/sitemap'
import type { Operation } from '../operation'

const text = { 200: { mediaType: 'text/plain' } }

const message = z.looseObject({ jsonrpc: z.literal('2.0') }).describe('A message of JSON-RPC.')
const rpcError = {
  mediaType: 'application/json',
  schema: message.extend({ error: z.looseObject({ code: z.int(), message: z.string() }) }),
}

const FOREIGN_ORIGIN = 'Pages of this origin may not call it.'
const MCP_REFUSALS = {
  400: 'The message is malformed, or its revision is not served.',
  403: FOREIGN_ORIGIN,
  404: 'It has no such method.',
  406: 'Accept lacks one of the two media types.',
  413: 'The body is too large.',
  415: 'The body is not sent as JSON.',
  429: 'The allowance is spent. A call of a tool says so in its result instead.',
  500: 'Something failed on our side.',
}

export const AGENTS_OPERATIONS: Operation[] = [
  {
    id: 'callMcp',
    route: 'POST /mcp',
    summary: 'The MCP server',
    description: 'Streamable HTTP without sessions. Use an MCP client, and see /docs/mcp for the tools.',
    headers: {
      Accept: 'Both `application/json` and `text/event-stream`.',
      'MCP-Protocol-Version': 'The revision in use.',
    },
    body: z.union([message, z.array(message)]),
    answers: {
      200: { mediaType: 'application/json', schema: message, otherTypes: ['text/event-stream'] },
      202: null,
      ...Object.fromEntries(Object.keys(MCP_REFUSALS).map((status) => [status, rpcError])),
    },
    meanings: { 202: 'A notification was taken.', ...MCP_REFUSALS },
  },
  {
    id: 'openMcp',
    route: 'GET /mcp',
    summary: "The MCP server's page",
    answers: { 303: null, 403: rpcError, 405: rpcError },
    meanings: {
      303: 'A browser is sent to /docs/mcp.',
      403: FOREIGN_ORIGIN,
      405: 'There is no stream to open.',
    },
    isUncounted: true,
  },
  { id: 'getLlmsText', route: 'GET /llms.txt', summary: 'A guide to this site for a model', answers: text },
  {
    id: 'getRobots',
    route: 'GET /robots.txt',
    summary: 'What a crawler may read',
    answers: text,
    isUncounted: true,
  },
  {
    id: 'getSitemap',
    route: 'GET /sitemap.xml',
    summary: "The sitemap's index, or one of its parts",
    query: sitemapQuery,
    answers: { 200: { mediaType: 'application/xml' } },
  },
]
