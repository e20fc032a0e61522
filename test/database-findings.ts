// Reports whose findings a test chooses, so that what follows a finding does not hang on what the analyser finds.
import { createHash } from 'node:crypto'
import { scopeOf } from '@/lib/analyser/identity'
import { storeContent } from '@/lib/audits/contents'
import { openDossier, openIndexDossier } from '@/lib/audits/dossiers'
import { issueAudit } from '@/lib/audits/issue'
import { RULESET } from '@/lib/policy/audit-rules'
import type { AuditSource } from '@/lib/policy/audits'
import { type Finding, verdictOf } from '@/lib/policy/findings'
import type { Bureau } from '@/lib/reputation/bureau'
import { TEST_PAYMENT, TEST_SOURCE } from './database-audits'
import { skillWith } from './skills'

export function findingOf(
  severity: Finding['severity'],
  rule: Finding['rule'],
  quote = `${severity} words`,
): Finding {
  const id = createHash('sha256')
    .update(rule + quote)
    .digest('hex')
    .slice(0, 12)
  return { id, rule, severity, file: 'SKILL.md', line: 5, quote, reason: 'It is so.', fix: 'Remove it.' }
}

export function repositorySource(repository: string): AuditSource {
  return { ...TEST_SOURCE, repository }
}

/** Signs and stores a report of a harmless skill, with these faults. Gives its id. */
export async function issueFindings(
  bureau: Bureau,
  source: AuditSource,
  findings: Finding[],
  { cause = 'commission', payer = TEST_PAYMENT.payer, capabilities = [], format = [], unread = [] } = {},
): Promise<number> {
  const { db, now } = bureau
  const content = skillWith('Sort the list alphabetically.')
  const contentHash = await storeContent(db, content, now())
  const paidBy = cause === 'index' ? null : { ...TEST_PAYMENT, payer }
  const dossierId = await (paidBy
    ? openDossier(db, { source, contentHash, scope: await scopeOf(content) }, paidBy)
    : openIndexDossier(db, source))
  const analysis = {
    ...{ ruleset: RULESET, kind: 'skills', contentHash, verdict: verdictOf(findings, unread) },
    ...{ findings, capabilities, format, unread, skills: [], fileCount: 1, toolCount: null, calls: [] },
  }
  return issueAudit(bureau, { dossierId, source, cause, paidBy, analysis })
}
