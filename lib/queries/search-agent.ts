import { CHAIN_LABELS, type Chain } from '@/lib/core/networks'
import { networkName } from '@/lib/core/paths'
import { type Database, Prisma } from '@/lib/db/client'
import { isProvenAt } from '@/lib/ingest/erc8004/proven'
import { LISTED } from '@/lib/ingest/listed'
import { IDENTITY_REGISTRY } from '@/lib/protocols/erc8004/registry'
import { SKIP_REASONS, type SkipReason } from '@/lib/protocols/listing'
import type { PastedAgent } from '@/lib/search/identifiers'
import type { Lookup, Tied } from '@/lib/search/results'
import type { Edition } from './edition'

const MAX_LISTINGS = 20

const NAMES: Record<PastedAgent['source'], string> = {
  erc8004: 'ERC-8004 agent',
  'mcp-registry': 'MCP registry entry',
  virtuals: 'Virtuals agent',
  olas: 'Olas service',
  masumi: 'Masumi agent',
}

interface Listed {
  id: number
  feed: string
  skipReason: SkipReason | null
}

/** Olas has marketplaces on chains that Assay does not read, and so has no label for. */
function chainTitle(network: string): string {
  return (
    CHAIN_LABELS[network as Chain] ??
    networkName(network).replace(/^(?!eip155)./, (first) => first.toUpperCase())
  )
}

/** A feed of one chain ends in its CAIP-2 id, or for an Olas marketplace in its name. */
function chainOf(feed: string): string | undefined {
  return /(?:eip155:\d+|(?<=marketplace-)\w+)$/.exec(feed)?.[0]
}

async function findListings(
  db: Database,
  edition: Edition,
  { source, key, network }: PastedAgent,
): Promise<Listed[]> {
  const sweeps = await db.sweep.findMany({ where: { runId: edition.id, source }, select: { feed: true } })
  const feeds = sweeps
    .map(({ feed }) => feed)
    .filter((feed) => !network || networkName(chainOf(feed) ?? '') === networkName(network))
  const having = (condition: Prisma.Sql): Promise<Listed[]> => db.$queryRaw`
    SELECT id, feed, skip_reason AS "skipReason" FROM listings
    WHERE feed = ANY (${feeds}::text[]) AND ${condition} AND delisted_at IS NULL ORDER BY feed, key LIMIT ${MAX_LISTINGS}`
  const exact = await having(Prisma.sql`key = ${key}`)
  return exact.length > 0 || source !== 'mcp-registry'
    ? exact
    : having(Prisma.sql`lower(key) = lower(${key})`)
}

/** Only the registry's check of a namespace, or a host that names an identity back, proves the tie. */
function findTies(
  db: Database,
  edition: Edition,
  listings: Listed[],
  key: string,
): Promise<{ id: string; listing: number; isProven: boolean }[]> {
  return db.$queryRaw`
    SELECT service_id AS id, listing_id AS listing, bool_or(CASE WHEN source = 'erc8004' THEN EXISTS (
      SELECT FROM identity_claims AS claims
      WHERE claims.service_id = listed.service_id AND 'erc8004:' || network = feed AND agent_id::text = ${key}
        AND ${isProvenAt(edition.asOf)}) ELSE verified END) AS "isProven"
    FROM ${LISTED} AS listed WHERE listing_id = ANY (${listings.map(({ id }) => id)}::int[]) GROUP BY 1, 2 ORDER BY 1, 2`
}

function titleOf({ source, key }: PastedAgent, network: string | undefined): string {
  return `${NAMES[source]} ${key}${network ? ` on ${chainTitle(network)}` : ''}`
}

function whyUntied([listing]: Listed[]): string {
  if (!listing) return 'No listing that we hold has that id.'
  const why = listing.skipReason ? `: it ${SKIP_REASONS[listing.skipReason]}` : ''
  return `It is listed, but leads to no rated service${why}.`
}

export async function lookUpAgent(db: Database, edition: Edition, agent: PastedAgent): Promise<Lookup> {
  const read = `Read as ${titleOf(agent, agent.network)}.`
  if (agent.registry && agent.registry !== IDENTITY_REGISTRY) {
    return {
      tied: [],
      isKnown: false,
      leads: [],
      summary: `${read} Its registry is not the one that we read, ${IDENTITY_REGISTRY}.`,
    }
  }
  const listings = await findListings(db, edition, agent)
  const ties = listings.length > 0 ? await findTies(db, edition, listings, agent.key) : []
  const proof =
    agent.source === 'erc8004' ? 'Its host confirms that it is' : 'The registry has verified that it is'
  const tied = ties.map(
    ({ id, listing, isProven }): Tied => ({
      id,
      closeness: Number(!isProven),
      kind: 'agent',
      reason: isProven ? proof : 'Named, with nothing to confirm it, by',
      label: titleOf(agent, chainOf(listings.find((one) => one.id === listing)?.feed ?? '')),
      isProven,
    }),
  )
  if (tied.length > 0) return { tied, isKnown: true, leads: [], summary: read }
  return { tied, isKnown: listings.length > 0, leads: [], summary: `${read} ${whyUntied(listings)}` }
}
