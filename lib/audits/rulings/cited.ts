import type { Queries } from '@/lib/db/client'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import type { Finding } from '@/lib/policy/findings'
import type { TargetOf } from '@/lib/policy/targets'
import { findReport, type StoredReport } from '../stored'

/** One finding, with the report that cites it. */
export interface Cited extends StoredReport {
  finding: Finding
  isFault: boolean
  /** It holds none of the publisher's words. */
  title: string
}

export function citedIn(stored: StoredReport, findingId: string): Cited | null {
  const { findings, capabilities, format } = stored.report.analysis
  const finding = [...findings, ...capabilities, ...format].find(({ id }) => id === findingId)
  if (!finding) return null
  const isFault = findings.includes(finding)
  const what = isFault ? `a ${finding.severity} finding` : 'a note'
  const title = `${AUDIT_RULES[finding.rule].title}, ${what} of audit ${stored.report.id}`
  return { ...stored, finding, isFault, title }
}

export async function findCited(
  db: Queries,
  { auditId, findingId }: Omit<TargetOf<'finding'>, 'kind'>,
): Promise<Cited | null> {
  const stored = await findReport(db, auditId)
  return stored && citedIn(stored, findingId)
}

/** A critical fault is public from the start. */
export function isPublic({ finding, isFault, publishAt }: Cited, now: Date): boolean {
  return publishAt <= now || (isFault && finding.severity === 'critical')
}

/** Names a finding through all the versions of its dossier. Stored with each case about one. */
export function findingKey(dossierId: number, findingId: string): string {
  return `${dossierId}:${findingId}`
}
