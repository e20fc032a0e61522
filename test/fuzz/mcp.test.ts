import { InitializeResultSchema, ListToolsResultSchema } from '@modelcontextprotocol/sdk/types.js'
import fc from 'fast-check'
import { expect } from 'vitest'
import { z } from 'zod'
import { dig, parseJson } from '@/lib/core/json'
import { MAX_URL_LENGTH } from '@/lib/protocols/addresses'
import { findAnswer } from '@/lib/protocols/json-rpc'
import {
  readResourceMetadata,
  readServerMetadata,
  resourceMetadataUrls,
} from '@/lib/protocols/mcp/authorization'
import { readDiscovery, readInitialization, readToolPage } from '@/lib/protocols/mcp/messages'
import { fuzz } from './fuzz'
import { mutatedBody } from './mutate-json'
import { mutatedText } from './mutate-text'
import { capability, expectShape, line, webUrl } from './shapes'

const answer = (result) => ({ jsonrpc: '2.0', id: 1, result })
const server = {
  capabilities: { tools: {} },
  serverInfo: { name: 'ferries', version: '1' },
  instructions: 'Ask.',
}
const OPENINGS = [
  answer({ ...server, protocolVersion: '2025-06-18' }),
  [answer({ ...server, supportedVersions: ['2026-07-28'] })],
  { jsonrpc: '2.0', id: null, error: { code: -32022, data: { supported: ['2025-03-26'] } } },
]

const revision = /^\d{4}-\d\d-\d\d$/
const identity = z
  .strictObject({
    protocolVersion: z.string().regex(revision),
    serverName: line(200).min(1).nullable(),
    hasTools: z.boolean(),
    instructions: z.string().optional(),
  })
  .nullable()

fuzz(
  'a handshake is bounded, and is taken whenever the official SDK takes it',
  { cases: mutatedBody(OPENINGS), reaches: ['2025-06-18', '2026-07-28', undefined] },
  (body) => {
    const given = findAnswer(parseJson(body), 1)
    const [initialized, discovered] = [readInitialization(given), readDiscovery(given).identity]
    for (const read of [initialized, discovered]) expectShape(identity, read)
    const { data } = InitializeResultSchema.safeParse(dig(given, 'result'))
    if (revision.test(data?.protocolVersion))
      expect(initialized).toMatchObject({
        hasTools: 'tools' in data.capabilities,
        instructions: data.instructions,
      })
    return (initialized ?? discovered)?.protocolVersion
  },
)

const tools = ['times', 'fares'].map((name) => ({
  name,
  description: 'Of boats',
  inputSchema: { type: 'object' },
}))

fuzz(
  'a page of tools is bounded, and has every tool that the official SDK finds',
  { cases: mutatedBody([answer({ tools, nextCursor: 'next' })]), reaches: [1, 2, undefined] },
  (body) => {
    const given = findAnswer(parseJson(body), 1)
    const page = readToolPage(given)
    expectShape(z.array(capability), [...(page?.tools.values() ?? [])])
    const { data } = ListToolsResultSchema.safeParse(dig(given, 'result'))
    if (data) {
      expect(new Set(page.tools.keys())).toEqual(new Set(data.tools.map(({ name }) => name).filter(Boolean)))
      expect(page.nextCursor).toBe(data.nextCursor ?? null)
    }
    return page?.tools.size
  },
)

const SITE = 'https://svc.example.com/mcp'
const METADATA = { resource: SITE, authorization_servers: [SITE], issuer: SITE, token_endpoint: SITE }

fuzz(
  'sign-in metadata gives only a few web addresses',
  {
    cases: fc.tuple(mutatedBody([METADATA]), mutatedText([`Bearer resource_metadata="${SITE}.json"`])),
    reaches: [0, 1],
  },
  ([body, header]) => {
    const servers = readResourceMetadata(parseJson(body), new URL(SITE))
    for (const named of [servers, readServerMetadata(parseJson(body))])
      expectShape(z.array(line(MAX_URL_LENGTH).regex(/^https?:/i)).max(8), named)
    expectShape(z.array(webUrl).max(3), resourceMetadataUrls(new URL(SITE), header))
    return servers.length
  },
)
