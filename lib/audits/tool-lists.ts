import { log } from '@/lib/core/log'
import type { Run } from '@/lib/core/run'
import { plural } from '@/lib/core/text'
import { MINUTE_MS } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { isDatabaseAway } from '@/lib/db/outage'
import { RULESET } from '@/lib/policy/audit-rules'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadContent } from './contents'
import { openIndexDossier } from './dossiers'
import { issueAudit } from './issue'
import { startShift } from './shift'

/** A hostile list of the largest size costs many minutes, and anyone can list a server. */
const MOST_MS_A_RUN = 30 * MINUTE_MS
/** Without a limit, a slow list whose audit always fails would come to be first every night. */
const MOST_DAYS_COUNTED = 30

interface Changed {
  endpointId: number
  service: string
  url: string
  hash: string
}

/** How far a run has got. The lists that failed stay at the head of its queue, and are passed over. */
export interface AuditProgress {
  spentMs: number
  failed: number
}

/**
 * Those that this run saw with another hash than their last audit's, or that other rules audited. A list's turn is its
 * size and that of its service's smaller ones, over the days since its last audit. So neither large lists nor many can
 * keep another service waiting, and one that waits moves up. Auditing one list changes no other's turn.
 */
function listChanged(db: Database, run: Run, passedOver: number): Promise<Changed[]> {
  return db.$queryRaw`
    WITH seen AS MATERIALIZED (
      SELECT endpoints.id, service_id, href, first_seen_at, body->>'toolsHash' AS hash
      FROM endpoints
        JOIN probes ON probes.endpoint_id = endpoints.id AND run_id = ${run.id} AND reason = 'ok'
        JOIN observations ON observations.hash = observation_hash
      WHERE protocol = 'mcp'
    ), weighed AS (
      SELECT seen.*, sum(coalesce(size, 0)) OVER (PARTITION BY service_id ORDER BY size, id) AS bytes
      FROM seen LEFT JOIN contents USING (hash) WHERE hash IS NOT NULL)
    SELECT weighed.id AS "endpointId", service_id AS service, href AS url, hash
    FROM weighed
      LEFT JOIN dossiers ON dossiers.endpoint_id = weighed.id
      LEFT JOIN audits ON audits.id = latest_id
    WHERE (audits.content_hash, ruleset) IS DISTINCT FROM (hash, ${RULESET})
    ORDER BY bytes::float8 / least(
      1 + greatest(0, extract(day FROM ${run.asOf}::timestamptz - coalesce(issued_at, first_seen_at))),
      ${MOST_DAYS_COUNTED}::int), weighed.id
    OFFSET ${passedOver}`
}

async function auditToolList(bureau: Bureau, { hash, ...server }: Changed): Promise<void> {
  // Most nights change no list, and the parsers are large.
  const { analyse } = await import('@/lib/analyser/analyse')
  const source = { kind: 'mcp' as const, ...server }
  const analysis = await analyse(await loadContent(bureau.db, hash))
  const dossierId = await openIndexDossier(bureau.db, source)
  await issueAudit(bureau, { dossierId, source, cause: 'index', paidBy: null, analysis })
}

/** One server's list must not keep everyone's ratings from being published. The next run tries it again. */
async function tryToAudit(bureau: Bureau, run: Run, list: Changed): Promise<boolean> {
  try {
    await auditToolList(bureau, list)
    return true
  } catch (error) {
    if (isDatabaseAway(error)) throw error
    const fields = { event: 'audit.failed', run: run.id, stage: 'audit', error }
    log.warn(`The tool list of endpoint ${list.endpointId} was not audited`, fields)
    return false
  }
}

/** Audits changed tool lists for one shift. Gives how far it got, or null if none is left or the run's time is up. */
export async function auditToolLists(
  bureau: Bureau,
  run: Run,
  { spentMs, failed }: AuditProgress,
): Promise<AuditProgress | null> {
  const [hasTime, startedAt] = [startShift(), performance.now()]
  const changed = await listChanged(bureau.db, run, failed)
  let left = changed.length
  for (const list of changed) {
    if (!(await tryToAudit(bureau, run, list))) failed++
    left--
    if (!hasTime()) break
  }
  if (left === 0) return null
  spentMs += performance.now() - startedAt
  if (spentMs < MOST_MS_A_RUN) return { spentMs, failed }
  const fields = { event: 'audit.deferred', run: run.id, stage: 'audit', left }
  log.warn(`The time for audits ran out, with ${plural(left, 'tool list')} left for the next run.`, fields)
  return null
}
