import { type Slice, sum } from '@/lib/core/collections'
import { Prisma } from '@/lib/db/client'
import { type AuditVerdict, verdictOf } from '@/lib/policy/findings'
import { isAtLeast, SEVERITIES, type Severity } from '@/lib/policy/severities'
import { currentId, DOSSIERS } from '../current'
import { AUDIT_KINDS, type AuditKind, type AuditSummary, KIND, loadSummaries, type Reader } from './summary'

export interface AuditFilters {
  /** In lower case, and ready for LIKE. */
  words?: string[]
  kinds?: readonly AuditKind[]
  verdict?: AuditVerdict | 'preview'
  subjects?: string[]
}

export interface AuditList {
  audits: AuditSummary[]
  total: number
  /** Without the filter on kinds, so that each kind's tab can say what it holds. */
  kinds: Partial<Record<AuditKind, number>>
}

function hasStanding(severities: Severity[]): Prisma.Sql {
  return Prisma.sql`EXISTS (
    SELECT FROM audit_findings AS fault WHERE audit_id = audits.id AND severity = ANY (${severities}::text[])
      AND (audits.dossier_id, fault.finding_id) NOT IN (SELECT dossier_id, finding_id FROM dismissed))`
}

const DISMISSED = Prisma.sql`WITH dismissed AS (
  SELECT * FROM (
    SELECT DISTINCT ON (dossier_id, finding_id) dossier_id, finding_id, outcome FROM finding_rulings
    ORDER BY dossier_id, finding_id, id DESC) AS latest
  WHERE outcome = 'dismissed')`

/** A report in preview has no verdict to filter by, or the filter would tell it. */
function hasVerdict(verdict: AuditVerdict | 'preview', now: Date): Prisma.Sql {
  if (verdict === 'preview') return Prisma.sql`newest_at > ${now}`
  if (verdict === 'incomplete') return Prisma.sql`publish_at <= ${now} AND NOT is_complete`
  const giving = SEVERITIES.filter((severity) => verdictOf([{ severity }], []) === verdict)
  const worse = SEVERITIES.filter((severity) => giving.every((one) => !isAtLeast(one, severity)))
  const isFound = verdict === verdictOf([], []) ? Prisma.sql`true` : hasStanding(giving)
  return Prisma.sql`publish_at <= ${now} AND is_complete AND ${isFound} AND NOT ${hasStanding(worse)}`
}

function whereOf({ words = [], verdict, subjects }: AuditFilters, now: Date): Prisma.Sql {
  const conditions = [
    Prisma.sql`true`,
    ...words.map((word) => Prisma.sql`search_text LIKE ${`%${word}%`}`),
    ...(verdict ? [hasVerdict(verdict, now)] : []),
    ...(subjects ? [Prisma.sql`subject = ANY (${subjects}::text[])`] : []),
  ]
  return Prisma.join(conditions, ' AND ')
}

/** The current report of each dossier, the last audited first. With `previewsFirst`, a preview takes its place. */
export async function listAudits(
  reader: Reader,
  filters: AuditFilters,
  { offset, limit }: Slice,
  { previewsFirst = false } = {},
): Promise<AuditList> {
  const { db, now } = reader
  const { kinds = AUDIT_KINDS } = filters
  const where = whereOf(filters, now)
  const shown = previewsFirst ? Prisma.sql`latest_id` : currentId(now)
  const reports = Prisma.sql`${DOSSIERS} JOIN audits ON audits.id = ${shown}`
  const order = previewsFirst
    ? Prisma.sql`publish_at > ${now} DESC, latest_id DESC`
    : Prisma.sql`latest_id DESC`
  const [page, groups] = await Promise.all([
    db.$queryRaw<{ id: number }[]>`${DISMISSED}
      SELECT audits.id FROM ${reports} WHERE ${where} AND ${KIND} = ANY (${kinds}::text[])
      ORDER BY ${order} OFFSET ${offset} LIMIT ${limit}`,
    db.$queryRaw<{ kind: AuditKind; count: number }[]>`${DISMISSED}
      SELECT ${KIND} AS kind, count(*)::int FROM ${reports} WHERE ${where} GROUP BY 1`,
  ])
  return {
    audits: await loadSummaries(
      reader,
      page.map(({ id }) => id),
    ),
    total: sum(groups.filter(({ kind }) => kinds.includes(kind)).map(({ count }) => count)),
    kinds: Object.fromEntries(groups.map(({ kind, count }) => [kind, count])),
  }
}
