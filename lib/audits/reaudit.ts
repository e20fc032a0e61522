import { Refusal } from '@/lib/core/errors'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import type { Queries } from '@/lib/db/client'
import { RULESET } from '@/lib/policy/audit-rules'
import { type JobState, type Pinned, subjectOf } from '@/lib/policy/audits'
import type { Bureau } from '@/lib/reputation/bureau'
import { authorsOf } from './authors'
import { lockDossier } from './dossiers'
import { lastCommission, OWED, queueAudit } from './queue'
import { pinAgain } from './sources/pin'
import type { StoredReport } from './stored'

export const REAUDIT_LIMITS = { requestsPerHour: 10, auditsPerDay: 5 } as const

export interface Reaudit {
  state: JobState
  contentHash: string
  queuedAt: string
  auditId: number | null
  problem: string | null
}

/** The last that an author asked for. */
export async function findReaudit(db: Queries, dossierId: number): Promise<Reaudit | null> {
  const job = await db.auditJob.findFirst({ where: { dossierId, cause: 'author' }, orderBy: { id: 'desc' } })
  if (!job) return null
  const { state, contentHash, queuedAt, auditId, problem } = job
  return { state: state as JobState, contentHash, queuedAt: queuedAt.toISOString(), auditId, problem }
}

async function findOwed(db: Queries, dossierId: number): Promise<Reaudit | null> {
  const reaudit = await findReaudit(db, dossierId)
  return reaudit && OWED.includes(reaudit.state) ? reaudit : null
}

async function requireAuthor(
  db: Queries,
  { subject, isIndex }: StoredReport,
  accountId: string,
): Promise<void> {
  if (subject === null)
    throw new Refusal(403, 'no_author', 'An upload has no verified author, and no source to fetch again.')
  if (!(await authorsOf(db, subject)).includes(accountId)) {
    const message = `You have not proven control of ${subject}. To have it audited again, claim it first.`
    throw new Refusal(403, 'not_owner', message)
  }
  if (isIndex)
    throw new Refusal(409, 'audited_nightly', 'A nightly run audits this tool list whenever it has changed.')
}

async function queueOnce(tx: Queries, dossierId: number, pinned: Pinned, now: Date): Promise<void> {
  const { latestId } = await lockDossier(tx, dossierId)
  if (await findOwed(tx, dossierId)) return
  const same = { id: latestId ?? 0, contentHash: pinned.contentHash, ruleset: RULESET }
  if ((await tx.audit.count({ where: same })) > 0) {
    const content = pinned.source.kind === 'mcp' ? 'the tool list at its last nightly probe' : 'the content'
    const message = `Neither ${content} nor the rules have changed since audit ${latestId}, so a new one would say the same.`
    throw new Refusal(409, 'unchanged', message, { auditId: latestId })
  }
  const limit = REAUDIT_LIMITS.auditsPerDay
  const refusal = `An author may have a source audited again ${limit} times a day.`
  await spend(tx, { of: ['reaudits', dossierId], limit, perMs: DAY_MS, refusal }, now)
  await queueAudit(tx, { ...pinned, cause: 'author', paidBy: await lastCommission(tx, dossierId) }, now)
}

/** Queues a free audit of a report's source as it is now. While one is owed, asking again changes nothing. */
export async function requestReaudit(bureau: Bureau, stored: StoredReport, accountId: string): Promise<void> {
  const [{ db }, { dossierId, report }, now] = [bureau, stored, bureau.now()]
  await requireAuthor(db, stored, accountId)
  if (await findOwed(db, dossierId)) return

  const limit = REAUDIT_LIMITS.requestsPerHour
  const refusal = `An account may have sources fetched again ${limit} times an hour.`
  await spend(db, { of: ['reaudit requests', accountId], limit, perMs: HOUR_MS, refusal }, now)
  const pinned = await pinAgain(bureau, report.source, null)
  if (!pinned) return
  const subject = subjectOf(pinned.source)
  if (subject !== stored.subject) {
    const message = `${stored.subject} is now ${subject}, and a report stays under the name that it was made for. Commission one under the new name.`
    throw new Refusal(409, 'source_moved', message)
  }
  await db.$transaction((tx) => queueOnce(tx, dossierId, pinned, now))
}
