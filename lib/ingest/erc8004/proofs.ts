import pLimit from 'p-limit'
import { addDays, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { PROOF_LAPSES } from '@/lib/protocols/erc8004/proof'
import { checkHost, type HostCheck } from './check-host'
import type { Cursor, StageContext, StagePage } from './stage'

/** No host is begun after this much of a chain's sweep has gone on proofs. */
const NIGHT_MS = 20 * MINUTE_MS
const PAGE = { hosts: 500, ms: 3 * MINUTE_MS }

/** Hosts with a proof go first, so that no flood of claims can make one lapse. Then those that have waited longest. */
function dueHosts({ db, chain, run }: StageContext): Promise<{ host: string; hasProof: boolean }[]> {
  return db.$queryRaw`
    SELECT service_id AS host, bool_or(proven_at IS NOT NULL) AS "hasProof"
    FROM identity_claims WHERE network = ${chain} AND finding <> 'shared_host'
    GROUP BY service_id HAVING coalesce(max(checked_at) < ${run.asOf}, true)
    ORDER BY "hasProof" DESC, max(checked_at) NULLS FIRST, host LIMIT ${PAGE.hosts}`
}

/** A list that leaves an agent out withdraws its proof at once. Any other failure must repeat, and over days. */
async function storeChecks(db: Queries, { chain, run }: StageContext, checks: HostCheck[]): Promise<void> {
  const longAgo = addDays(run.asOf, 1 - PROOF_LAPSES.misses)
  await db.$executeRaw`
    WITH found AS (
      SELECT agent_id AS id, host, CASE WHEN agent_id = ANY (named) THEN 'confirmed' ELSE checked.finding END AS now
      FROM jsonb_to_recordset(${storableJson(checks)}::jsonb) AS checked (host text, named int[], finding text)
      JOIN identity_claims ON (network, service_id) = (${chain}, host))
    UPDATE identity_claims SET finding = now, checked_at = ${run.asOf},
      misses = CASE now WHEN 'confirmed' THEN 0 WHEN 'untested' THEN misses ELSE misses + 1 END,
      proven_at = CASE
        WHEN now = 'confirmed' THEN ${run.asOf}::timestamptz
        WHEN now = 'not_named' THEN NULL
        WHEN now <> 'untested' AND misses + 1 >= ${PROOF_LAPSES.misses} AND proven_at < ${longAgo} THEN NULL
        ELSE proven_at END
    FROM found WHERE (network, agent_id, service_id) = (${chain}, id, host)`
}

/** The second half of the proof: each host that a file names is asked, once, which agents are its own. */
export async function checkProofs(context: StageContext, { position }: Cursor): Promise<StagePage> {
  const due = position < NIGHT_MS ? await dueHosts(context) : []
  const startedAt = Date.now()
  const checks = await pLimit(context.config.probeConcurrency).map(due, ({ host, hasProof }) =>
    context.signal.aborted || Date.now() - startedAt > PAGE.ms ? null : checkHost(context, host, hasProof),
  )
  const made = checks.filter((check) => check !== null)
  return {
    store: (db) => storeChecks(db, context, made),
    changes: { position: position + Date.now() - startedAt },
    isDone: made.length === due.length && due.length < PAGE.hosts,
  }
}
