import { asRefusal, Refusal } from '@/lib/core/errors'
import { addDays, HOUR_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { type AuditSource, type Pinned, subjectOf } from '@/lib/policy/audits'
import type { Bureau } from '@/lib/reputation/bureau'
import { lockDossier, openDossier } from './dossiers'
import { lastCommission, OWED, queueAudit } from './queue'
import { startShift } from './shift'
import { pinAgain } from './sources/pin'

interface Watched {
  id: number
  seenCommit: string | null
}

/** Marks it as checked at once, so that no other worker looks, and a crash costs one day's look. */
async function takeDue({ db, config }: Bureau, now: Date): Promise<Watched | undefined> {
  const [watched] = await db.$queryRaw<Watched[]>`
    UPDATE dossiers SET checked_at = ${now} WHERE id = (
      SELECT id FROM dossiers
      WHERE watched_until > ${now}
        AND (checked_at IS NULL OR checked_at <= ${addDays(now, -1)})
        AND (${config.sources.includes('github')} OR key NOT LIKE 'github:%')
      ORDER BY checked_at NULLS FIRST LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, seen_commit AS "seenCommit"`
  return watched
}

/** A renamed repository may have a new owner, so its audits go on in the dossier of its new name. */
async function moveWatch(tx: Queries, from: number, to: number, now: Date): Promise<void> {
  await tx.$executeRaw`
    UPDATE dossiers
    SET checked_at = ${now},
      watched_until = greatest(watched_until, (SELECT watched_until FROM dossiers WHERE id = ${from}))
    WHERE id = ${to}`
  await tx.dossier.update({ where: { id: from }, data: { watchedUntil: null } })
}

async function queueIfChanged(tx: Queries, dossierId: number, pinned: Pinned, now: Date): Promise<boolean> {
  const { source, contentHash } = pinned
  const dossier = await lockDossier(tx, dossierId)
  // A commit that differs is seen only once it has its report, so a job that fails is queued again next day.
  if (source.kind === 'github' && contentHash === dossier.contentHash)
    await tx.dossier.update({ where: { id: dossierId }, data: { seenCommit: source.commit } })
  const owed = await tx.auditJob.findFirst({
    where: { dossierId, state: { in: OWED } },
    orderBy: { id: 'desc' },
  })
  if (contentHash === (owed ?? dossier).contentHash) return false

  const paidBy = await lastCommission(tx, dossierId)
  await queueAudit(tx, { ...pinned, cause: 'change', paidBy }, now)
  if (source.kind === 'github' && subjectOf(source) !== dossier.subject)
    await moveWatch(tx, dossierId, await openDossier(tx, pinned, paidBy), now)
  return true
}

async function look(bureau: Bureau, { id, seenCommit }: Watched, now: Date): Promise<boolean> {
  const { db } = bureau
  // A job's, since the dossier of a new name may have no report yet.
  const job = await db.auditJob.findFirst({ where: { dossierId: id }, orderBy: { id: 'desc' } })
  const pinned = job && (await pinAgain(bureau, job.source as AuditSource, seenCommit).catch(asRefusal))
  if (pinned instanceof Refusal) {
    const dueInAnHour = new Date(addDays(now, -1).getTime() + HOUR_MS)
    if (pinned.status === 503) await db.dossier.update({ where: { id }, data: { checkedAt: dueInAnHour } })
    return false
  }
  return pinned !== null && db.$transaction((tx) => queueIfChanged(tx, id, pinned, now))
}

/** Looks at the sources that are due their daily look, for one shift. Gives the number of audits that it queued. */
export async function watchSources(bureau: Bureau): Promise<number> {
  let queued = 0
  const hasTime = startShift()
  while (hasTime()) {
    const now = bureau.now()
    const watched = await takeDue(bureau, now)
    if (!watched) break
    if (await look(bureau, watched, now)) queued++
  }
  return queued
}
