import pLimit from 'p-limit'
import type { Account } from '@/lib/accounts/sessions'
import { groupBy, type Slice } from '@/lib/core/collections'
import { Prisma } from '@/lib/db/client'
import { loadPanel, requireReviewer } from '@/lib/disputes/impartiality'
import type { Recusal } from '@/lib/policy/case-parties'
import { REVIEWED_SEVERITIES } from '@/lib/policy/cases'
import type { Finding } from '@/lib/policy/findings'
import type { Bureau } from '@/lib/reputation/bureau'
import { currentId, DOSSIERS } from '../current'
import { findReport, type StoredReport } from '../stored'
import { loadBar } from './bar'

const REPORTS_AT_ONCE = 4

export interface QueuedFinding extends Recusal {
  auditId: number
  title: string
  subject: string | null
  isIndex: boolean
  waitingSince: string
  finding: Finding
}

interface Row {
  auditId: number
  findingId: string
  title: string
  since: Date
}

/** Once for each dossier, in the last report that has it. A commission's pass is owed though it is superseded. */
function waitingAt(now: Date): Prisma.Sql {
  return Prisma.sql`(
    SELECT DISTINCT ON (dossier_id, finding_id) dossier_id, finding_id, audit_id, severity
    FROM ${DOSSIERS} JOIN audits ON dossier_id = dossiers.id JOIN audit_findings AS fault ON audit_id = audits.id
    WHERE severity = ANY (${REVIEWED_SEVERITIES}::text[])
      AND (cause = 'commission' OR audit_id IN (latest_id, ${currentId(now)}))
      AND NOT EXISTS (SELECT FROM finding_rulings WHERE dossier_id = dossiers.id AND finding_id = fault.finding_id)
    ORDER BY dossier_id, finding_id, audit_id DESC) AS waiting`
}

/**
 * The faults that wait for a pass: critical first, and then oldest first, whoever paid. A finding is as old as the
 * first report that had it, or a server could stay at the back by changing something else each night.
 */
export async function listFindingQueue(
  { db, now }: Bureau,
  account: Account,
  { offset, limit }: Slice,
): Promise<{ findings: QueuedFinding[]; total: number }> {
  requireReviewer(account)
  const [rows, [counted], panel] = await Promise.all([
    db.$queryRaw<Row[]>`
      SELECT "auditId", "findingId", since, (SELECT title FROM audits WHERE id = "auditId") FROM (
        SELECT audit_id AS "auditId", finding_id AS "findingId", severity = 'critical' AS is_critical,
          (SELECT min(issued_at) FROM audits JOIN audit_findings ON audit_id = audits.id
            WHERE dossier_id = waiting.dossier_id AND finding_id = waiting.finding_id) AS since
        FROM ${waitingAt(now())}
        ORDER BY is_critical DESC, since, dossier_id, finding_id OFFSET ${offset} LIMIT ${limit}) AS page`,
    db.$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total FROM ${waitingAt(now())}`,
    loadPanel(db),
  ])
  const findings: QueuedFinding[] = []
  await pLimit(REPORTS_AT_ONCE).map(
    groupBy(rows, (row) => row.auditId),
    async ([auditId, waiting]) => {
      const audit = (await findReport(db, auditId)) as StoredReport
      const { subject, isIndex, report } = audit
      const about = {
        auditId,
        subject,
        isIndex,
        ...panel.recusalOf(account, await loadBar(db, audit, now())),
      }
      for (const row of waiting) {
        const finding = report.analysis.findings.find(({ id }) => id === row.findingId) as Finding
        findings[rows.indexOf(row)] = {
          ...about,
          title: row.title,
          waitingSince: row.since.toISOString(),
          finding,
        }
      }
    },
  )
  return { findings, total: counted?.total ?? 0 }
}
