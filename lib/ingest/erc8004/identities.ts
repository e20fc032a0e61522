import { zeroAddress } from 'viem'
import { digestOf } from '@/lib/core/digest'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { agentWallet, ownerOf, tokenUri } from '@/lib/protocols/erc8004/registry'
import type { Contracts } from './contracts'
import { fileSourceOf } from './file-source'
import type { StageContext } from './stage'
import type { Stretch } from './walk'

interface AgentState {
  agentId: number
  owner: string
  wallet: string | null
  uri: string
  digest: string
}

async function readStates(contracts: Contracts, ids: number[]): Promise<AgentState[]> {
  const calls = ids.flatMap((id) => [ownerOf, agentWallet, tokenUri].map((call) => call(BigInt(id))))
  const results = await contracts.read<readonly [string]>(calls)
  return ids.flatMap((agentId, index) => {
    const [owner, wallet, uri] = results.slice(index * 3, index * 3 + 3).map((result) => result?.[0])
    if (owner === undefined || wallet === undefined || uri === undefined) return []
    const payee = wallet === zeroAddress ? null : wallet.toLowerCase()
    return { agentId, owner: owner.toLowerCase(), wallet: payee, uri, digest: digestOf(uri) }
  })
}

/** A new URI drops the old file at once, since the identity no longer says what that file said. */
async function storeStates(
  db: Queries,
  { chain, config, run }: StageContext,
  block: number,
  states: AgentState[],
): Promise<void> {
  const held = await db.identity.findMany({
    where: { network: chain, agentId: { in: states.map(({ agentId }) => agentId) } },
    select: { agentId: true, uriDigest: true },
  })
  const digests = new Map(held.map(({ agentId, uriDigest }) => [agentId, uriDigest]))
  const repointed = states
    .filter(({ agentId, digest }) => digests.get(agentId) !== digest)
    .map((state) => ({ ...state, ...fileSourceOf(state.uri, config.mode) }))
  await db.$executeRaw`
    INSERT INTO identities (network, agent_id, owner, wallet, block, uri_form, uri_digest, uri, file_host, file, file_problem, file_read_at)
    SELECT ${chain}, "agentId", owner, wallet, ${block}, form, digest, uri, host, file, problem,
      CASE WHEN file IS NOT NULL THEN ${run.asOf}::timestamptz END
    FROM jsonb_to_recordset(${storableJson(repointed)}::jsonb)
      AS ("agentId" int, owner text, wallet text, form text, digest text, uri text, host text, file jsonb, problem text)
    ON CONFLICT (network, agent_id) DO UPDATE SET
      block = excluded.block, uri_form = excluded.uri_form, uri_digest = excluded.uri_digest, uri = excluded.uri,
      file_host = excluded.file_host, file = excluded.file, file_problem = excluded.file_problem,
      file_read_at = excluded.file_read_at, file_tried_at = NULL
    WHERE identities.block <= excluded.block`
  const holders = states.map(({ agentId, owner, wallet }) => ({ agentId, owner, wallet }))
  await db.$executeRaw`
    UPDATE identities SET owner = seen.owner, wallet = seen.wallet, block = ${block}
    FROM jsonb_to_recordset(${storableJson(holders)}::jsonb) AS seen ("agentId" int, owner text, wallet text)
    WHERE network = ${chain} AND agent_id = "agentId" AND block <= ${block}
      AND (identities.owner, identities.wallet) IS DISTINCT FROM (seen.owner, seen.wallet)`
}

/** Each agent's owner, wallet and URI, which is how updates and transfers are followed too. */
export async function readIdentities(
  context: StageContext,
  contracts: Contracts,
  ids: number[],
): Promise<Stretch> {
  const states = await readStates(contracts, ids)
  return {
    length: ids.length,
    missed: ids.length - states.length,
    store: (db) => storeStates(db, context, contracts.block, states),
  }
}
