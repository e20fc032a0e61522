// Every verdict that a page, a badge or the API shows is made here.
import type { Account } from '@/lib/accounts/sessions'
import { groupBy } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import type { AuditCause } from '@/lib/policy/audits'
import { type AuditVerdict, type Finding, verdictOf } from '@/lib/policy/findings'
import { SEVERITIES, type Severity } from '@/lib/policy/severities'
import type { Target } from '@/lib/policy/targets'
import { type Asked, loadProceedings, type Proceedings } from '@/lib/replies/proceedings'
import { currentId, DOSSIERS } from '../current'
import { loadRulings } from '../rulings/read'
import { isAlwaysPublic, seesWhole } from './preview'

/** `server` is a commissioned audit of an MCP server, and `index` the free one. */
export const AUDIT_KINDS = ['repository', 'upload', 'server', 'index'] as const
export type AuditKind = (typeof AUDIT_KINDS)[number]

/** Who reads, and when. */
export interface Reader {
  db: Queries
  account: Account | null
  now: Date
}

export interface AuditSummary {
  id: number
  kind: AuditKind
  title: string
  subject: string | null
  cause: AuditCause
  contentHash: string
  /** Its first digits, for where there is little room. */
  shortHash: string
  ruleset: string
  issuedAt: string
  publishAt: string
  inPreview: boolean
  /** Null while the preview withholds it from this reader. */
  verdict: AuditVerdict | null
  /** Of the faults that stand and that this reader may see. */
  counts: Record<Severity, number>
  dismissed: number
  /** Only a published report supersedes. */
  supersededBy: number | null
  /** The latest that is published, or else the newest. */
  latestId: number
  /** Superseded, and the latest is of other content or rules. */
  isOutdated: boolean
  /** The newest report, if that is another and is in preview. `critical` counts its critical faults that stand. */
  newerInPreview: { id: number; publishAt: string; critical: number } | null
  /** Of the whole report. */
  proceedings: Proceedings
}

export interface AuditRow
  extends Pick<AuditSummary, 'id' | 'kind' | 'title' | 'subject' | 'cause' | 'contentHash' | 'ruleset'> {
  dossierId: number
  endpointId: number | null
  latestId: number
  supersededBy: number | null
  differsFromLatest: boolean
  previewId: number | null
  newestAt: Date
  isComplete: boolean
  issuedAt: Date
  publishAt: Date
}

export const KIND = Prisma.sql`CASE WHEN endpoint_id IS NOT NULL THEN 'index' WHEN subject IS NULL THEN 'upload'
  WHEN strpos(subject, '/') > 0 THEN 'repository' ELSE 'server' END`

/** In the order of `ids`. It reads no envelope. */
export function selectAudits({ db, now }: Reader, ids: number[]): Promise<AuditRow[]> {
  return db.$queryRaw`
    SELECT audits.id, ${KIND} AS kind, audits.title, subject, audits.cause, audits.content_hash AS "contentHash",
      audits.ruleset, audits.dossier_id AS "dossierId", endpoint_id AS "endpointId", latest.id AS "latestId",
      audits.is_complete AS "isComplete", audits.issued_at AS "issuedAt", audits.publish_at AS "publishAt",
      (audits.content_hash, audits.ruleset) <> (latest.content_hash, latest.ruleset) AS "differsFromLatest",
      CASE WHEN newest_at > ${now} THEN nullif(latest_id, audits.id) END AS "previewId", newest_at AS "newestAt",
      (SELECT min(id) FROM audits AS later
        WHERE later.dossier_id = audits.dossier_id AND later.id >= coalesce(audits.overtaken_by, audits.id + 1)
          AND later.overtaken_by IS NULL AND later.publish_at <= ${now}) AS "supersededBy"
    FROM unnest(${ids}::int[]) WITH ORDINALITY AS asked (id, place) JOIN audits USING (id)
      JOIN (${DOSSIERS}) ON dossiers.id = audits.dossier_id
      JOIN audits AS latest ON latest.id = ${currentId(now)}
    ORDER BY place`
}

export function askedOf({ subject }: Pick<AuditRow, 'subject'>, target: Target): Asked {
  return { subjects: subject === null ? [] : [subject], target }
}

type Fault = Pick<Finding, 'id' | 'severity'>
type RulingOf = Awaited<ReturnType<typeof loadRulings>>

/** What is left of some faults once the dismissed ones are taken out. */
export function standing<One extends Fault>(faults: One[], dossierId: number, rulingOf: RulingOf): One[] {
  return faults.filter(({ id }) => rulingOf(dossierId, id)?.outcome !== 'dismissed')
}

async function loadFaults(db: Queries, rows: AuditRow[]): Promise<Map<number, Fault[]>> {
  const faults = await db.$queryRaw<(Fault & { auditId: number })[]>`
    SELECT audit_id AS "auditId", finding_id AS id, severity FROM audit_findings
    WHERE audit_id = ANY (${rows.flatMap(({ id, previewId }) => [id, previewId ?? id])}::int[])`
  return groupBy(faults, ({ auditId }) => auditId)
}

/** A caller that shows rulings passes its own, so that a ruling made meanwhile cannot split the two. */
export async function summarise(reader: Reader, rows: AuditRow[], given?: RulingOf): Promise<AuditSummary[]> {
  const { db, account, now } = reader
  const asked = (row: AuditRow): Asked => askedOf(row, { kind: 'audit', auditId: row.id })
  const [faultsOf, rulingOf, proceedingsOf, areWhole] = await Promise.all([
    loadFaults(db, rows),
    given ?? loadRulings(db, [...new Set(rows.map(({ dossierId }) => dossierId))]),
    loadProceedings(db, rows.map(asked), now),
    Promise.all(rows.map((row) => seesWhole(db, row, account, now))),
  ])
  return rows.map((row, index) => {
    const { dossierId, endpointId: _, isComplete, issuedAt, publishAt, ...rest } = row
    const { differsFromLatest, previewId, newestAt, ...plain } = rest
    const isWhole = areWhole[index]
    const shown = (faultsOf.get(row.id) ?? []).filter((fault) => isWhole || isAlwaysPublic(fault))
    const stand = standing(shown, dossierId, rulingOf)
    const counts = SEVERITIES.map((level) => [
      level,
      stand.filter(({ severity }) => severity === level).length,
    ])
    const criticalIn = (id: number): number =>
      standing(faultsOf.get(id) ?? [], dossierId, rulingOf).filter(isAlwaysPublic).length
    const unsaid = { underReview: null, correction: null, replies: [] }
    return {
      ...plain,
      shortHash: row.contentHash.slice('sha256:'.length).slice(0, 8),
      issuedAt: issuedAt.toISOString(),
      publishAt: publishAt.toISOString(),
      inPreview: publishAt > now,
      verdict: isWhole ? verdictOf(stand, isComplete ? [] : [{ file: '', cause: '' }]) : null,
      counts: Object.fromEntries(counts),
      dismissed: shown.length - stand.length,
      isOutdated: row.supersededBy !== null && differsFromLatest,
      newerInPreview:
        previewId === null
          ? null
          : { id: previewId, publishAt: newestAt.toISOString(), critical: criticalIn(previewId) },
      proceedings: { ...proceedingsOf(asked(row)), ...(!isWhole && unsaid) },
    }
  })
}

export async function loadSummaries(reader: Reader, ids: number[]): Promise<AuditSummary[]> {
  return ids.length === 0 ? [] : summarise(reader, await selectAudits(reader, ids))
}
