import type { AuditReport } from '@/lib/policy/audits'
import type { Analysis, Finding } from '@/lib/policy/findings'
import type { StoredReport } from './stored'

/** A fault in a file that went unread may still be there. */
function wasRead({ file }: Finding, { unread }: Analysis): boolean {
  return !unread.some((part) => ['', '.'].includes(part.file) || file.startsWith(part.file))
}

function placeOf({ rule, file, quote }: Finding): string {
  return JSON.stringify([rule, file, quote])
}

/** What a report says of the one before it. If it is published first, it may show only what that one does. */
export function supersessionOf(
  { report, publishAt: earlierPublishAt }: StoredReport,
  analysis: Analysis,
  publishAt: Date,
): AuditReport['supersedes'] {
  const remaining = new Set(analysis.findings.map(({ id }) => id))
  const known = new Set(report.analysis.findings.map(({ id }) => id))
  // A fault that has only changed its severity or its reason has a new id, and is not resolved.
  const recast = new Set(analysis.findings.filter(({ id }) => !known.has(id)).map(placeOf))
  const resolved = report.analysis.findings
    .filter((finding) => !recast.has(placeOf(finding)))
    .filter((finding) => !remaining.has(finding.id) && wasRead(finding, analysis))
    .filter(({ severity }) => severity === 'critical' || earlierPublishAt <= publishAt)
  return { id: report.id, contentHash: report.analysis.contentHash, resolved }
}
