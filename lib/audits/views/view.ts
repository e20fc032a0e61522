import type { AuditPayment, AuditReport, AuditSource } from '@/lib/policy/audits'
import type { Analysis, AuditVerdict, Finding } from '@/lib/policy/findings'
import { type Asked, loadProceedings, type Proceedings } from '@/lib/replies/proceedings'
import { loadRulings, type Ruling } from '../rulings/read'
import { findReport } from '../stored'
import { type LinkedService, linkServices } from './linked-services'
import { isAlwaysPublic } from './preview'
import { skillsAfterRulings } from './skills'
import {
  type AuditRow,
  type AuditSummary,
  askedOf,
  type Reader,
  selectAudits,
  standing,
  summarise,
} from './summary'
import { loadToolChanges, type ToolChanges } from './tool-changes'

const VERSIONS_SHOWN = 20

export interface AnsweredFinding extends Finding {
  proceedings: Proceedings
}

export interface FindingView extends AnsweredFinding {
  /** Null until a reviewer has looked at it. */
  ruling: Ruling | null
}

/** All that a preview withholds, but for the faults. */
export interface AuditDetails
  extends Pick<Analysis, 'unread' | 'skills' | 'fileCount' | 'toolCount' | 'calls'> {
  capabilities: AnsweredFinding[]
  format: AnsweredFinding[]
  /** The verdict before any ruling. */
  signedVerdict: AuditVerdict
  resolved: Finding[]
  services: LinkedService[]
  changes: ToolChanges | null
}

export interface AuditView extends AuditSummary {
  source: AuditSource
  paidBy: AuditPayment | null
  supersedes: number | null
  findings: FindingView[]
  /** Null while the preview withholds them from this reader. */
  details: AuditDetails | null
  /** The latest few, newest first. */
  versions: AuditSummary[]
}

async function loadDetails(
  reader: Reader,
  report: AuditReport,
  stand: Finding[],
  answered: (finding: Finding) => AnsweredFinding,
  runId: number | null,
): Promise<AuditDetails> {
  const { analysis, supersedes } = report
  const { capabilities, format, unread, fileCount, toolCount, calls } = analysis
  const isComparable = supersedes && report.source.kind === 'mcp'
  return {
    capabilities: capabilities.map(answered),
    format: format.map(answered),
    ...{ unread, fileCount, toolCount, calls },
    skills: skillsAfterRulings(analysis.skills, analysis.findings, stand),
    signedVerdict: analysis.verdict,
    resolved: supersedes?.resolved ?? [],
    services: await linkServices(reader.db, runId, calls),
    changes: isComparable ? await loadToolChanges(reader.db, supersedes, analysis.contentHash) : null,
  }
}

async function selectVersions(reader: Reader, { dossierId }: AuditRow): Promise<AuditRow[]> {
  const latest = await reader.db.audit.findMany({
    where: { dossierId },
    select: { id: true },
    orderBy: { id: 'desc' },
    take: VERSIONS_SHOWN,
  })
  return selectAudits(
    reader,
    latest.map(({ id }) => id),
  )
}

/** A report as one reader may see it, with its rulings and replies. `runId` is the run whose ratings are linked. */
export async function viewAudit(reader: Reader, id: number, runId: number | null): Promise<AuditView | null> {
  const { db } = reader
  const [stored, [row]] = await Promise.all([findReport(db, id), selectAudits(reader, [id])])
  if (!stored || !row) return null
  const { report } = stored
  const rulingOf = await loadRulings(db, [row.dossierId])
  const [summary, ...versions] = await summarise(
    reader,
    [row, ...(await selectVersions(reader, row))],
    rulingOf,
  )
  if (!summary) return null

  const isWhole = summary.verdict !== null
  const shown = report.analysis.findings.filter((fault) => isWhole || isAlwaysPublic(fault))
  const notes = isWhole ? [...report.analysis.capabilities, ...report.analysis.format] : []
  const asked = (one: Finding): Asked => askedOf(row, { kind: 'finding', auditId: id, findingId: one.id })
  const proceedingsOf = await loadProceedings(db, [...shown, ...notes].map(asked), reader.now)
  const answered = (one: Finding): AnsweredFinding => ({ ...one, proceedings: proceedingsOf(asked(one)) })
  const findings = shown.map((fault) => ({ ...answered(fault), ruling: rulingOf(row.dossierId, fault.id) }))
  return {
    ...summary,
    ...{ source: report.source, paidBy: report.paidBy, supersedes: report.supersedes?.id ?? null },
    findings,
    details: isWhole
      ? await loadDetails(reader, report, standing(shown, row.dossierId, rulingOf), answered, runId)
      : null,
    versions,
  }
}
