import type { ReactNode } from 'react'
import type { AuditSummary } from '@/lib/audits/views/summary'
import { auditPath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { AUDIT_RULES, type RuleId } from '@/lib/policy/audit-rules'
import { AUDIT_VERDICTS, type AuditVerdict } from '@/lib/policy/findings'
import { SEVERITIES, type Severity } from '@/lib/policy/severities'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'

const VERDICT_COLOURS: Record<AuditVerdict, string> = {
  clear: 'text-reliable',
  minor: 'text-accent',
  serious: 'text-failing',
  critical: 'text-failing',
  incomplete: 'text-gated',
}

const SEVERITY_COLOURS: Record<Severity, string> = {
  note: 'text-muted',
  low: 'text-muted',
  medium: 'text-accent',
  high: 'text-failing',
  critical: 'text-failing ring-1 ring-current ring-inset',
}

/** A verdict is null while a preview withholds it. */
export function verdictWords(verdict: AuditVerdict | null): string {
  return verdict ? AUDIT_VERDICTS[verdict] : 'In preview'
}

export function verdictColour(verdict: AuditVerdict | null): string {
  return verdict ? VERDICT_COLOURS[verdict] : 'text-live'
}

export function VerdictTag({ verdict }: { verdict: AuditVerdict | null }): ReactNode {
  return <span className={`tag ${verdictColour(verdict)}`}>{verdictWords(verdict)}</span>
}

/** Points from a report to a newer one that is in preview, whose critical faults do not wait. */
export function NewerLink({ of: { newerInPreview: newer } }: { of: AuditSummary }): ReactNode {
  if (!newer) return null
  return (
    <Link href={auditPath(newer.id)} className="link">
      A newer audit is in preview until {formatDay(newer.publishAt)}
      {newer.critical > 0 && (
        <strong className="font-semibold text-failing">
          , with {plural(newer.critical, 'critical fault')}
        </strong>
      )}
    </Link>
  )
}

export function SeverityTag({ severity }: { severity: Severity }): ReactNode {
  return <span className={`tag capitalize ${SEVERITY_COLOURS[severity]}`}>{severity}</span>
}

/** Such as `1 high, 3 low`, or '' for none. */
export function countWords(counts: Record<Severity, number>): string {
  return SEVERITIES.toReversed()
    .filter((severity) => counts[severity] > 0)
    .map((severity) => `${counts[severity]} ${severity}`)
    .join(', ')
}

export function ruleAnchor(rule: string): string {
  return `audit-rule-${rule}`
}

export function RuleLink({ rule }: { rule: RuleId }): ReactNode {
  return <Rule id={ruleAnchor(rule)}>{AUDIT_RULES[rule].title}</Rule>
}
