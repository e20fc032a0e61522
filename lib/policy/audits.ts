// What is named here is stored, signed and published: add, but never rename or remove.
import type { Analysis, Finding } from './findings'

export const AUDIT_TERMS = { previewDays: 3, watchDays: 365 } as const

/** Where content came from. */
export type AuditSource =
  /** `repository` is `github.com/owner/name`. `path` is '' for all of it, and `ref` null for the default branch. */
  | { kind: 'github'; repository: string; path: string; ref: string | null; commit: string }
  /** It has no publisher, whatever its files say. */
  | { kind: 'upload' }
  | { kind: 'mcp'; service: string; endpointId: number; url: string }

/** Who can answer an audit of it: whoever has proven this repository or service. */
export function subjectOf(source: AuditSource): string | null {
  if (source.kind === 'upload') return null
  return source.kind === 'github' ? source.repository : source.service
}

/** What an audit will read, as it is shown before payment. */
export interface AuditScope {
  kind: Analysis['kind']
  /** Of its skills or tools, in the publisher's words: the first 100 of `nameCount`, in order. */
  names: string[]
  nameCount: number
  fileCount: number
  bytes: number
}

/** Content that has been fetched and stored under its hash. */
export interface Pinned {
  source: AuditSource
  contentHash: string
  scope: AuditScope
}

export const AUDIT_CAUSES = {
  commission: 'Commissioned',
  change: 'Audited again, since its source changed',
  author: "Audited again at its author's request",
  index: 'Audited free, as every confirmed tool list is',
} as const
export type AuditCause = keyof typeof AUDIT_CAUSES

export interface AuditPayment {
  network: string
  payer: string
  transaction: string
  /** In millionths of a USDC. */
  amount: string
}

export const AUDIT_REPORT = { member: 'audit_report', tag: 'assay-audit-v1' } as const

/** What the bureau signs. It never expires. Replies and rulings come later, and stand beside it. */
export interface AuditReport {
  bureau: string
  id: number
  issuedAt: string
  cause: AuditCause
  source: AuditSource
  /** The commission that it was made under. Null for an audit of the index. */
  paidBy: AuditPayment | null
  /** The report before it. `resolved` are the faults of that one which this one no longer finds. */
  supersedes: { id: number; contentHash: string; resolved: Finding[] } | null
  analysis: Analysis
}

export const JOB_STATES = ['queued', 'running', 'done', 'failed'] as const
export type JobState = (typeof JOB_STATES)[number]

export const FINDING_OUTCOMES = ['upheld', 'dismissed'] as const
export type FindingOutcome = (typeof FINDING_OUTCOMES)[number]
