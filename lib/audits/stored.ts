import type { Queries } from '@/lib/db/client'
import { AUDIT_REPORT, type AuditReport } from '@/lib/policy/audits'

export interface StoredReport {
  report: AuditReport
  /** The signed text, as it is served. */
  envelope: string
  dossierId: number
  subject: string | null
  publishAt: Date
  /** One of an endpoint's free audits. */
  isIndex: boolean
}

/** The whole report, also while it is in preview. */
export async function findReport(db: Queries, id: number): Promise<StoredReport | null> {
  const row = await db.audit.findUnique({
    where: { id },
    select: {
      envelope: true,
      dossierId: true,
      publishAt: true,
      dossier: { select: { subject: true, endpointId: true } },
    },
  })
  if (!row) return null
  const { dossier, ...audit } = row
  const report: AuditReport = JSON.parse(audit.envelope)[AUDIT_REPORT.member]
  return { ...audit, report, subject: dossier.subject, isIndex: dossier.endpointId !== null }
}
