import { addDays } from '@/lib/core/time'
import type { Prisma, Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { AUDIT_REPORT, AUDIT_TERMS, type AuditReport, type AuditSource } from '@/lib/policy/audits'
import { sealed } from '@/lib/protocols/reputation/envelope'
import type { Signer } from '@/lib/protocols/reputation/keys'
import type { Bureau } from '@/lib/reputation/bureau'
import { bureauSigner } from '@/lib/signing/bureau-keys'
import { authorsOf } from './authors'
import { type Dossier, lockDossier } from './dossiers'
import { findReport } from './stored'
import { supersessionOf } from './supersession'
import { searchTextOf, titleOf } from './titles'

export interface Draft extends Pick<AuditReport, 'source' | 'cause' | 'paidBy' | 'analysis'> {
  dossierId: number
}

interface Desk {
  tx: Queries
  /** Locked by `tx`. */
  dossier: Dossier
  signer: Signer
  bureauUrl: string
  now: Date
}

/** Opens the transaction in which a dossier's next report is written. */
export async function atDossier<Result>(
  { db, config, now }: Pick<Bureau, 'db' | 'config' | 'now'>,
  dossierId: number,
  work: (desk: Desk) => Promise<Result>,
): Promise<Result> {
  const signer = await bureauSigner(db, config)
  return db.$transaction(async (tx) => {
    const dossier = await lockDossier(tx, dossierId)
    return work({ tx, dossier, signer, bureauUrl: config.publicUrl, now: now() })
  })
}

async function publishAtOf({ tx, dossier: { subject }, now }: Desk, draft: Draft): Promise<Date> {
  if (subject === null || draft.cause === 'index' || draft.cause === 'author') return now
  const { contentHash, ruleset } = draft.analysis
  // Of this subject only, or anyone could cancel a preview by uploading the same files first.
  const same = { contentHash, ruleset, publishAt: { lte: now }, dossier: { subject } }
  if ((await tx.audit.count({ where: same })) > 0) return now
  return (await authorsOf(tx, subject)).length > 0 ? addDays(now, AUDIT_TERMS.previewDays) : now
}

/** The id is signed, so it is drawn before the row is written. */
async function nextId(tx: Queries): Promise<number> {
  const [{ id }] = await tx.$queryRaw<[{ id: number }]>`
    SELECT nextval(pg_get_serial_sequence('audits', 'id'))::int AS id`
  return id
}

function canChange(source: AuditSource): boolean {
  return source.kind === 'mcp' || (source.kind === 'github' && source.ref !== source.commit)
}

function watchOf({ dossier, now }: Desk, { cause, source }: Draft): Prisma.DossierUpdateInput {
  if (cause !== 'commission' || !canChange(source)) return {}
  return { watchedUntil: addDays(now, AUDIT_TERMS.watchDays), checkedAt: dossier.checkedAt ?? now }
}

/** A report of content that `isOvertaken` by a later version supersedes nothing, and is born superseded. */
export async function writeReport(desk: Desk, draft: Draft, isOvertaken = false): Promise<number> {
  const { tx, dossier, signer, bureauUrl, now } = desk
  const { source, cause, paidBy } = draft
  const publishAt = await publishAtOf(desk, draft)
  const previous = isOvertaken || dossier.latestId === null ? null : await findReport(tx, dossier.latestId)
  const written: AuditReport = {
    bureau: bureauUrl,
    id: await nextId(tx),
    issuedAt: now.toISOString(),
    cause,
    source,
    paidBy,
    supersedes: previous && supersessionOf(previous, draft.analysis, publishAt),
    analysis: draft.analysis,
  }
  // A lone surrogate has no canonical form, and PostgreSQL takes no NUL.
  const report: AuditReport = JSON.parse(storableJson(written))
  const { id, analysis } = report
  const { contentHash, ruleset } = analysis

  await tx.audit.create({
    select: { id: true },
    data: {
      ...{ id, dossierId: dossier.id, cause, contentHash, ruleset, issuedAt: now, publishAt },
      envelope: JSON.stringify(await sealed(signer, AUDIT_REPORT, report)),
      title: titleOf(report),
      searchText: searchTextOf(report),
      isComplete: analysis.unread.length === 0,
      overtakenBy: isOvertaken ? dossier.latestId : null,
    },
  })
  await tx.auditFinding.createMany({
    data: analysis.findings.map(({ id: findingId, rule, severity }) => ({
      auditId: id,
      findingId,
      rule,
      severity,
    })),
    skipDuplicates: true,
  })
  const latest = { latestId: id, contentHash, seenCommit: source.kind === 'github' ? source.commit : null }
  await tx.dossier.update({
    where: { id: dossier.id },
    data: { ...(!isOvertaken && latest), ...watchOf(desk, draft) },
  })
  return id
}

/** Signs and stores a dossier's newest report. Gives its id. */
export function issueAudit(bureau: Pick<Bureau, 'db' | 'config' | 'now'>, draft: Draft): Promise<number> {
  return atDossier(bureau, draft.dossierId, (desk) => writeReport(desk, draft))
}
