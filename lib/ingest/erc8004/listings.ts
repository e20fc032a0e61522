import { type Agent, agentListing } from '@/lib/protocols/erc8004/agent-listing'
import { isProvenAt } from './proven'
import type { Cursor, StageContext, StagePage } from './stage'

const AGENTS_PER_PAGE = 1000

/** Lists every identity that we hold, read tonight or not. An agent cannot be burnt, so none is ever delisted. */
export async function listAgents(
  { db, chain, config, run }: StageContext,
  { position }: Cursor,
): Promise<StagePage> {
  const agents = await db.$queryRaw<Agent[]>`
    SELECT agent_id AS "agentId", file, file_host IS NOT NULL AS "isFetchable",
      ARRAY(
        SELECT service_id FROM identity_claims claim
        WHERE (claim.network, claim.agent_id) = (identities.network, identities.agent_id) AND ${isProvenAt(run.asOf)}
      ) AS "provenServices"
    FROM identities WHERE network = ${chain} AND agent_id >= ${position}
    ORDER BY agent_id LIMIT ${AGENTS_PER_PAGE}`
  return {
    listings: agents.map((agent) => agentListing(agent, config.mode)),
    changes: { position: (agents.at(-1)?.agentId ?? -1) + 1 },
    isDone: agents.length < AGENTS_PER_PAGE,
  }
}
