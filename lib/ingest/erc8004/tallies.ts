import { chunked, groupBy, uniqueBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { type JudgedEntry, tallyFeedback } from '@/lib/protocols/erc8004/feedback'

// Each may have 20,000 entries.
const AGENTS_AT_ONCE = 25

export interface AgentKey {
  network: string
  agentId: number
}

const keyOf = ({ network, agentId }: AgentKey): string => `${network} ${agentId}`

/** Rebuilds the cached tallies of agents whose feedback or paying raters have changed. */
export async function retally(db: Queries, changed: AgentKey[]): Promise<void> {
  for (const agents of chunked(uniqueBy(changed, keyOf), AGENTS_AT_ONCE)) {
    const entries = await db.$queryRaw<(AgentKey & JudgedEntry)[]>`
      SELECT network, agent_id AS "agentId", client, value::text, decimals, tag1, tag2, is_revoked AS "isRevoked",
        is_independent IS NOT NULL AS "hasPaid", coalesce(is_independent, false) AS "isIndependent"
      FROM unnest(${agents.map(({ network }) => network)}::text[], ${agents.map(({ agentId }) => agentId)}::int[])
        AS agent (network, agent_id)
      JOIN feedback USING (network, agent_id),
      LATERAL (
        SELECT bool_or(is_independent) AS is_independent FROM rater_payments paid
        WHERE (paid.network, paid.agent_id, paid.client) = (feedback.network, feedback.agent_id, feedback.client)) AS best
      ORDER BY tag1, tag2`
    const byAgent = groupBy(entries, keyOf)
    const rows = agents.map((agent) => ({ ...agent, tally: tallyFeedback(byAgent.get(keyOf(agent)) ?? []) }))
    await db.$executeRaw`
      UPDATE identities SET tally = fresh.tally
      FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS fresh (network text, "agentId" int, tally jsonb)
      WHERE (identities.network, agent_id) = (fresh.network, "agentId")`
  }
}
