import { type AuditSummary, loadSummaries, type Reader } from '@/lib/audits/views/summary'
import type { AuditVerdict } from '@/lib/policy/findings'

const TOOL_LISTS_READ = 50
const WORST_FIRST: (AuditVerdict | null)[] = ['critical', 'serious', 'incomplete', 'minor', null, 'clear']

/** The worst verdict among the latest free audits of a service's tool lists. */
export async function worstAudit(reader: Reader, serviceId: string): Promise<AuditSummary | null> {
  const latest = await reader.db.$queryRaw<{ id: number }[]>`
    SELECT latest_id AS id FROM endpoints JOIN dossiers ON endpoint_id = endpoints.id
    WHERE service_id = ${serviceId} AND latest_id IS NOT NULL ORDER BY latest_id DESC LIMIT ${TOOL_LISTS_READ}`
  const audits = await loadSummaries(
    reader,
    latest.map(({ id }) => id),
  )
  return WORST_FIRST.flatMap((wanted) => audits.filter(({ verdict }) => verdict === wanted))[0] ?? null
}
