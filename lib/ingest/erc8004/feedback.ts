import type { Hex } from 'viem'
import { cleanText } from '@/lib/core/text'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { FEEDBACK_LIMITS, type FeedbackEntry, indexesToRead } from '@/lib/protocols/erc8004/feedback'
import { type Call, clientsOf, feedbackAt, lastIndexOf } from '@/lib/protocols/erc8004/registry'
import type { Contracts } from './contracts'
import type { StageContext } from './stage'
import { type AgentKey, retally } from './tallies'
import type { Stretch } from './walk'

/** A page ends with the agent that takes it past this many raters, or entries. */
const PAGE_SIZE = 10_000

type Place = { agentId: number; client: Hex; index: number }
type Entry = Place & FeedbackEntry

interface Plan {
  agentId: number
  places: Place[]
  hasAll: boolean
}

function onePage<Item>(items: Item[], sizeOf: (item: Item) => number): Item[] {
  let size = 0
  const last = items.findIndex((item) => {
    size += sizeOf(item)
    return size >= PAGE_SIZE
  })
  return last === -1 ? items : items.slice(0, last + 1)
}

/** `readAllFeedback` has no paging, and one rater can make it too heavy to call. So entries are read by index. */
async function planReads(contracts: Contracts, ids: number[]): Promise<Plan[]> {
  const lists = await contracts.read(ids.map((id) => clientsOf(BigInt(id))))
  const agents = onePage(
    ids.map((agentId, index) => {
      const all = lists[index]?.[0]
      const clients = (all ?? [])
        .slice(0, FEEDBACK_LIMITS.raters)
        .map((client) => client.toLowerCase() as Hex)
      return { agentId, clients, hasAll: clients.length === all?.length }
    }),
    ({ clients }) => clients.length,
  )
  const lastIndexes = await contracts.read(
    agents.flatMap(({ agentId, clients }) => clients.map((client) => lastIndexOf(BigInt(agentId), client))),
  )
  const plans = agents.map(({ agentId, clients, hasAll }) => {
    const lasts = lastIndexes.splice(0, clients.length).map((last) => last && Number(last[0]))
    const shares = lasts.map((last) => indexesToRead(last ?? 0, clients.length))
    return {
      agentId,
      places: clients.flatMap((client, rater) =>
        (shares[rater] ?? []).map((index) => ({ agentId, client, index })),
      ),
      hasAll: hasAll && shares.every(({ length }, rater) => length === lasts[rater]),
    }
  })
  return onePage(plans, ({ places }) => places.length)
}

function entryAt(place: Place): Call<Entry> {
  const call = feedbackAt(BigInt(place.agentId), place.client, BigInt(place.index))
  const tag = (text: string): string => cleanText(text, FEEDBACK_LIMITS.tagLength)
  return {
    ...call,
    decode(returned) {
      const [value, decimals, tag1, tag2, isRevoked] = call.decode(returned)
      return { ...place, value: String(value), decimals, tag1: tag(tag1), tag2: tag(tag2), isRevoked }
    },
  }
}

/** Only a revocation can change an entry, and it cannot be undone. An entry that its rater has outrun is dropped. */
async function storeFeedback(db: Queries, network: string, plans: Plan[], entries: Entry[]): Promise<void> {
  const changed = await db.$queryRaw<AgentKey[]>`
    WITH seen AS (
      SELECT * FROM jsonb_to_recordset(${storableJson(entries)}::jsonb)
        AS ("agentId" int, client text, index int, value numeric, decimals int, tag1 text, tag2 text, "isRevoked" boolean)
    ), written AS (
      INSERT INTO feedback (network, agent_id, client, index, value, decimals, tag1, tag2, is_revoked)
      SELECT network, seen.* FROM seen JOIN identities ON (network, agent_id) = (${network}, "agentId")
      WHERE NOT EXISTS (
        SELECT FROM feedback held
        WHERE (held.network, held.agent_id, held.client, held.index) = (${network}, "agentId", seen.client, seen.index)
          AND is_revoked >= "isRevoked")
      ON CONFLICT (network, agent_id, client, index) DO UPDATE SET is_revoked = true
      RETURNING network, agent_id
    ), outrun AS (
      DELETE FROM feedback
      USING (SELECT "agentId", client, min(index) AS oldest FROM seen GROUP BY "agentId", client) AS rater
      WHERE (network, agent_id, feedback.client) = (${network}, "agentId", rater.client) AND index < oldest
      RETURNING network, agent_id)
    SELECT network, agent_id AS "agentId" FROM written UNION SELECT * FROM outrun`
  await db.$executeRaw`
    UPDATE identities SET has_all_feedback = seen.has_all
    FROM unnest(${plans.map(({ agentId }) => agentId)}::int[], ${plans.map(({ hasAll }) => hasAll)}::boolean[])
      AS seen (id, has_all)
    WHERE network = ${network} AND agent_id = seen.id AND has_all_feedback IS DISTINCT FROM seen.has_all`
  await retally(db, changed)
}

export async function readFeedback(
  { chain }: StageContext,
  contracts: Contracts,
  ids: number[],
): Promise<Stretch> {
  const plans = await planReads(contracts, ids)
  const places = plans.flatMap((plan) => plan.places)
  const entries = await contracts.read(places.map(entryAt))
  const missed = new Set(places.filter((_, index) => !entries[index]).map(({ agentId }) => agentId))
  const isRead = ({ agentId }: { agentId: number }): boolean => !missed.has(agentId)
  const read = entries.filter((entry) => entry !== null).filter(isRead)
  return {
    length: plans.length,
    missed: missed.size,
    store: (db) => storeFeedback(db, chain, plans.filter(isRead), read),
  }
}
