import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { claimedServices } from '@/lib/protocols/erc8004/agent-listing'
import type { Finding } from '@/lib/protocols/erc8004/proof'
import type { Registration } from '@/lib/protocols/erc8004/registration'
import { isTenant } from '@/lib/protocols/service-id'
import type { Cursor, StageContext, StagePage } from './stage'

const AGENTS_PER_PAGE = 2000

/** Whoever runs a shared host could vouch for an agent, but its file has no way to say for which tenant. */
function firstFinding(serviceId: string): Finding {
  return isTenant(serviceId) ? 'shared_host' : 'unchecked'
}

/** Makes each identity's claims those that its file makes now. A claim that stands keeps its proof. */
export async function listClaims(
  { db, chain, config }: StageContext,
  { position }: Cursor,
): Promise<StagePage> {
  const agents = await db.identity.findMany({
    where: { network: chain, agentId: { gte: position } },
    select: { agentId: true, file: true },
    orderBy: { agentId: 'asc' },
    take: AGENTS_PER_PAGE,
  })
  const end = (agents.at(-1)?.agentId ?? -1) + 1
  const claims = agents.flatMap(({ agentId, file }) =>
    (file ? claimedServices(file as unknown as Registration, config.mode) : []).map((serviceId) => ({
      agentId,
      serviceId,
      finding: firstFinding(serviceId),
    })),
  )
  const store = async (tx: Queries): Promise<void> => {
    await tx.$executeRaw`
      WITH made AS (
        SELECT * FROM jsonb_to_recordset(${storableJson(claims)}::jsonb) AS ("agentId" int, "serviceId" text, finding text)
      ), withdrawn AS (
        DELETE FROM identity_claims
        WHERE network = ${chain} AND agent_id >= ${position} AND agent_id < ${end}
          AND (agent_id, service_id) NOT IN (SELECT "agentId", "serviceId" FROM made))
      INSERT INTO identity_claims (network, agent_id, service_id, finding)
      SELECT ${chain}, * FROM made ON CONFLICT DO NOTHING`
  }
  return { store, changes: { position: end }, isDone: agents.length < AGENTS_PER_PAGE }
}
