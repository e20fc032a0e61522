// What is named here is stored, signed and published: add, but never rename or remove.
import type { RuleId } from './audit-rules'
import { SEVERITIES, type Severity } from './severities'

export interface Finding {
  /** Twelve hex digits. It lasts while the rule, the severity, the file, the quote and a fault's reason do. */
  id: string
  rule: RuleId
  severity: Severity
  /** From the content's root, with `/`. Within an archive, as `bundle.zip!/run.sh`. */
  file: string
  /** From 1. */
  line: number
  /** Text of that line. Invisible characters are spelt out, and a secret is cut short. */
  quote: string
  reason: string
  fix: string
}

export const AUDIT_VERDICTS = {
  clear: 'No faults found',
  minor: 'Minor faults',
  serious: 'Serious faults',
  critical: 'Critical faults',
  incomplete: 'Incomplete',
} as const
export type AuditVerdict = keyof typeof AUDIT_VERDICTS

const VERDICT_OF: Record<Severity, AuditVerdict> = {
  note: 'clear',
  low: 'minor',
  medium: 'minor',
  high: 'serious',
  critical: 'critical',
}

export interface Unread {
  file: string
  cause: string
}

/** The only source of a verdict, wherever one is shown. */
export function verdictOf(findings: Pick<Finding, 'severity'>[], unread: Unread[]): AuditVerdict {
  if (unread.length > 0) return 'incomplete'
  const worst = SEVERITIES.findLast((level) => findings.some(({ severity }) => severity === level))
  return VERDICT_OF[worst ?? 'note']
}

export interface AuditedSkill {
  /** Its folder, or '' for the root. */
  path: string
  /** Other folders with the same content, which were read once. */
  copies: string[]
  name: string
  description: string
  contentHash: string
  verdict: AuditVerdict
}

/** A function of the content and the ruleset alone. */
export interface Analysis {
  ruleset: string
  kind: 'skills' | 'tools'
  /** `sha256:` and 64 hex digits. */
  contentHash: string
  verdict: AuditVerdict
  /** Faults, the worst first. Only these and `unread` bear on the verdict. */
  findings: Finding[]
  /** What it can do, which is no fault. */
  capabilities: Finding[]
  /** Where it departs from its format. */
  format: Finding[]
  unread: Unread[]
  /** Empty for a tool list. */
  skills: AuditedSkill[]
  fileCount: number
  toolCount: number | null
  /** The addresses that it calls or tells an agent to call, with no query or credentials. */
  calls: string[]
}
