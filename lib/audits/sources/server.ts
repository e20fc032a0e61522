import { Refusal } from '@/lib/core/errors'
import { cleanText, formatCount } from '@/lib/core/text'
import { Prisma, type Queries } from '@/lib/db/client'
import type { AuditSource } from '@/lib/policy/audits'
import { readId, readPastedService, readPastedUrl } from '@/lib/policy/fields'
import { isServiceId } from '@/lib/protocols/service-id'
import type { Bureau } from '@/lib/reputation/bureau'
import { keepContent } from '../contents'

const MOST_NAMED = 5
const UPLOAD_INSTEAD = 'You can upload its tool list as JSON instead.'

export interface ServedList {
  source: AuditSource
  toolsHash: string
}

interface Server {
  endpointId: number
  service: string
  url: string
  href: string
  isConfirmed: boolean
  isGated: boolean
  toolsHash: string | null
}

function loadServers(db: Queries, where: Prisma.Sql): Promise<Server[]> {
  return db.$queryRaw<Server[]>`
    SELECT id AS "endpointId", service_id AS service, url, href, body->>'toolsHash' AS "toolsHash",
      confirmed.run_id IS NOT NULL AS "isConfirmed",
      coalesce((body->>'toolsGated')::boolean, latest.verdict = 'gated', false) AS "isGated"
    FROM endpoints
    LEFT JOIN LATERAL (
      SELECT verdict FROM probes WHERE endpoint_id = id ORDER BY run_id DESC LIMIT 1) latest ON true
    LEFT JOIN LATERAL (
      SELECT run_id, observation_hash FROM probes WHERE endpoint_id = id AND verdict = 'confirmed'
      ORDER BY run_id DESC LIMIT 1) confirmed ON true
    LEFT JOIN observations ON hash = confirmed.observation_hash
    WHERE protocol = 'mcp' AND ${where} ORDER BY id`
}

function whyNoList({ url, isGated, isConfirmed }: Server): Refusal {
  const refuse = (code: string, cause: string): Refusal =>
    new Refusal(422, code, `${cleanText(url, 200)} ${cause} ${UPLOAD_INSTEAD}`)
  if (isGated) return refuse('server_gated', 'asks for a login, so we have not seen its tools.')
  if (!isConfirmed) return refuse('server_unconfirmed', 'has never been confirmed by a nightly probe.')
  return refuse('no_tool_list', 'answered, but we do not hold its whole tool list.')
}

async function listOf({ db, now }: Bureau, server: Server): Promise<ServedList> {
  const { endpointId, service, url, toolsHash } = server
  if (toolsHash === null || !(await keepContent(db, toolsHash, now()))) throw whyNoList(server)
  return { source: { kind: 'mcp', service, endpointId, url }, toolsHash }
}

function named(servers: Server[]): string {
  const urls = servers.slice(0, MOST_NAMED).map(({ url }) => cleanText(url, 200))
  const more = servers.length - urls.length
  return urls.join(', ') + (more > 0 ? ` and ${formatCount(more)} more` : '')
}

function notIndexed(message: string): Refusal {
  return new Refusal(404, 'server_not_indexed', message)
}

export async function servedBy(bureau: Bureau, endpointId: number): Promise<ServedList> {
  const [server] = await loadServers(bureau.db, Prisma.sql`id = ${endpointId}`)
  if (!server) throw notIndexed(`Endpoint ${endpointId} is not an MCP server in the index.`)
  return listOf(bureau, server)
}

/** The servers at a URL: exactly, or else but for its scheme, its query or a last slash. */
function serversAt(url: URL, servers: Server[]): Server[] {
  const placeOf = ({ host, pathname }: URL): string => host + pathname.replace(/\/+$/, '')
  const exact = servers.filter(({ href }) => href === url.href)
  return exact.length > 0 ? exact : servers.filter(({ href }) => placeOf(new URL(href)) === placeOf(url))
}

/** From a server's URL, its service's id, or the address of either's page here. */
export async function findServer(bureau: Bureau, pasted: string): Promise<ServedList> {
  const { db, config } = bureau
  const url = readPastedUrl(pasted)
  const page = url?.host === new URL(config.publicUrl).host ? url.pathname : ''
  const endpointId = readId(/\/endpoints\/(\d+)/.exec(page)?.[1] ?? '')
  if (endpointId) return servedBy(bureau, endpointId)

  const given = readPastedService(pasted, config.publicUrl)
  if (given === null || !isServiceId(given))
    throw new Refusal(422, 'invalid_source', "Give an MCP server's URL, its service's id, or its page here.")
  const service = (await db.serviceAlias.findUnique({ where: { id: given } }))?.serviceId ?? given
  const servers = await loadServers(db, Prisma.sql`service_id = ${service}`)
  if (servers.length === 0) throw notIndexed(`The index has no MCP server of ${service}. Submit it first.`)

  const atUrl = url ? serversAt(url, servers) : []
  const namesService = !url || url.pathname === '/' || page.includes('/services/')
  const meant = atUrl.length === 0 && namesService ? servers : atUrl
  const listed = meant.filter(({ toolsHash }) => toolsHash !== null)
  if (listed.length > 1) {
    const message = `${service} has several MCP servers. Give the URL of one: ${named(listed)}.`
    throw new Refusal(422, 'server_ambiguous', message)
  }
  const server = listed[0] ?? meant[0]
  if (!server) throw notIndexed(`The index has no MCP server at that URL. It has ${named(servers)}.`)
  return listOf(bureau, server)
}
