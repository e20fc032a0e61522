import { log } from '@/lib/core/log'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { isDatabaseAway } from '@/lib/db/outage'
import { RULESET } from '@/lib/policy/audit-rules'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadContent } from './contents'
import { openIndexDossier } from './dossiers'
import { issueAudit } from './issue'

const BATCH = 200

interface Changed {
  endpointId: number
  service: string
  url: string
  hash: string
}

/** Those that this run saw with another hash than their last audit's, or that other rules audited. */
function listChanged(db: Database, run: Run, after: number): Promise<Changed[]> {
  return db.$queryRaw`
    SELECT endpoints.id AS "endpointId", service_id AS service, href AS url, body->>'toolsHash' AS hash
    FROM endpoints
      JOIN probes ON probes.endpoint_id = endpoints.id AND run_id = ${run.id} AND reason = 'ok'
      JOIN observations ON observations.hash = observation_hash
      LEFT JOIN dossiers ON dossiers.endpoint_id = endpoints.id
      LEFT JOIN audits ON audits.id = latest_id
    WHERE protocol = 'mcp' AND endpoints.id > ${after} AND body->>'toolsHash' IS NOT NULL
      AND (audits.content_hash, ruleset) IS DISTINCT FROM (body->>'toolsHash', ${RULESET})
    ORDER BY endpoints.id LIMIT ${BATCH}`
}

async function auditToolList(bureau: Bureau, { hash, ...server }: Changed): Promise<void> {
  // Most nights change no list, and the parsers are large.
  const { analyse } = await import('@/lib/analyser/analyse')
  const source = { kind: 'mcp' as const, ...server }
  const analysis = await analyse(await loadContent(bureau.db, hash))
  const dossierId = await openIndexDossier(bureau.db, source)
  await issueAudit(bureau, { dossierId, source, cause: 'index', paidBy: null, analysis })
}

/** Audits a batch of the tool lists that have changed. Gives the endpoint to go on after, or null at the end. */
export async function auditToolLists(bureau: Bureau, run: Run, after: number): Promise<number | null> {
  const changed = await listChanged(bureau.db, run, after)
  for (const list of changed) {
    // One server's list must not keep everyone's ratings from being published. The next run tries it again.
    await auditToolList(bureau, list).catch((error: unknown) => {
      if (isDatabaseAway(error)) throw error
      log.warn(`The tool list of endpoint ${list.endpointId} was not audited`, {
        event: 'audit.failed',
        run: run.id,
        stage: 'audit',
        error,
      })
    })
  }
  return changed[BATCH - 1]?.endpointId ?? null
}
