// The one way from an audit into a rating.
import { groupBy } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import type { UpheldFinding } from '@/lib/scoring/evidence'
import { RULES } from '@/lib/scoring/rules'
import { outcomeOf } from '@/lib/scoring/uptime'
import type { Calendar } from './gather'
import type { EndpointRecord } from './records'

const FINDINGS_NAMED = 10

/**
 * Gives a function that tells a service's critical findings that stood upheld at a run's time. Only the index's own
 * dossiers have an endpoint. An incomplete audit cannot show that a finding is gone, so those before it still speak,
 * back to the last complete one.
 */
export async function loadUpheldFindings(
  db: Queries,
  { asOf }: Run,
  ids: string[],
): Promise<(id: string) => UpheldFinding[]> {
  const rows = await db.$queryRaw<(UpheldFinding & { serviceId: string })[]>`
    SELECT service_id AS "serviceId", endpoint_id AS "endpointId", audit_id AS "auditId", finding_id AS "findingId", rule
    FROM (
      SELECT DISTINCT ON (dossier_id, finding_id) service_id, endpoint_id, dossier_id, finding_id, outcome
      FROM endpoints JOIN dossiers ON endpoint_id = endpoints.id JOIN finding_rulings ON dossier_id = dossiers.id
      WHERE service_id = ANY (${ids}::text[]) AND at <= ${asOf}
      ORDER BY dossier_id, finding_id, finding_rulings.id DESC) AS ruled,
    LATERAL (
      SELECT audit_id, rule, severity FROM audits JOIN audit_findings ON audit_id = audits.id
      WHERE dossier_id = ruled.dossier_id AND audit_findings.finding_id = ruled.finding_id AND issued_at <= ${asOf}
        AND audits.id >= (
          SELECT coalesce(max(id), 0) FROM audits
          WHERE dossier_id = ruled.dossier_id AND is_complete AND issued_at <= ${asOf})
      ORDER BY audits.id DESC LIMIT 1) AS latest
    WHERE outcome = 'upheld' AND severity = 'critical'
    ORDER BY endpoint_id, finding_id`
  const byService = groupBy(rows, ({ serviceId }) => serviceId)
  return (id) => byService.get(id)?.map(({ serviceId: _, ...finding }) => finding) ?? []
}

/** A gate, a robots rule or a retirement hides a tool list without removing it. Only failure or long silence ends it. */
function mayStillServe({ probes }: EndpointRecord, { asOf, timeOf }: Calendar): boolean {
  const { lastProbes } = RULES.tiers.failing
  const measured = probes.map(([, reason]) => outcomeOf(reason)).filter((outcome) => outcome !== 'skipped')
  const isDead = measured.slice(-lastProbes).filter((outcome) => outcome === 'down').length === lastProbes
  const [lastRun] = probes.at(-1) ?? []
  return !isDead && lastRun !== undefined && timeOf(lastRun) > addDays(asOf, -RULES.unprobedFindingDays)
}

/**
 * Those that count against a service. A stranger can list a path at which a host serves someone else's tools, so an
 * address that nobody vouches for counts only against a service whose record rests on such addresses.
 */
export function standingFindings(
  upheld: UpheldFinding[],
  endpoints: EndpointRecord[],
  calendar: Calendar,
): UpheldFinding[] {
  if (upheld.length === 0) return []
  const hasBetter = endpoints.some(
    ({ isVouchedFor, probes }) => isVouchedFor && probes.some(([, reason]) => outcomeOf(reason) === 'up'),
  )
  const own = endpoints.filter((one) => (hasBetter ? one.isVouchedFor : one.isNamed))
  const serving = new Set(own.filter((one) => mayStillServe(one, calendar)).map(({ id }) => id))
  return upheld.filter(({ endpointId }) => serving.has(endpointId)).slice(0, FINDINGS_NAMED)
}
