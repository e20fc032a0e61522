import { Halt } from '@/lib/core/verdicts'
import {
  readResourceMetadata,
  readServerMetadata,
  resourceMetadataUrls,
} from '@/lib/protocols/mcp/authorization'
import { haltFor } from '../refusals'
import type { Visit } from '../visit'

async function findSignInServers(visit: Visit, endpoint: URL, challenge: string | null): Promise<string[]> {
  for (const url of resourceMetadataUrls(endpoint, challenge)) {
    const servers = readResourceMetadata((await visit.sideDocument(url))?.document, endpoint)
    if (servers.length > 0) return servers
  }
  const own = await visit.sideDocument(new URL('/.well-known/oauth-authorization-server', endpoint))
  return readServerMetadata(own?.document)
}

/** Says which kind of gate the latest reply was. None of this shows that MCP is behind it. */
export async function describeGate(visit: Visit, status: number): Promise<Halt> {
  const reply = visit.latest?.reply
  visit.decide()
  if (status !== 401 || !reply) return haltFor(status)
  const authorizationServers = await findSignInServers(visit, reply.url, reply.header('www-authenticate'))
  if (authorizationServers.length === 0) return haltFor(status)
  visit.observation = { protocol: 'mcp', authorizationServers }
  return new Halt('oauth', 'HTTP 401')
}
