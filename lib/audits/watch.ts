import { asRefusal, Refusal } from '@/lib/core/errors'
import { addDays, HOUR_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { type Pinned, subjectOf } from '@/lib/policy/audits'
import type { Bureau } from '@/lib/reputation/bureau'
import { lockDossier, openDossier } from './dossiers'
import { lastCommission, OWED, queueAudit } from './queue'
import { pinAgain } from './sources/pin'
import { findReport } from './stored'

const BATCH = 5

interface Watched {
  id: number
  latestId: number
  seenCommit: string | null
}

/** Marks it as checked at once, so that no other worker looks, and a crash costs one day's look. */
async function takeDue({ db, config }: Bureau, now: Date): Promise<Watched | undefined> {
  const [watched] = await db.$queryRaw<Watched[]>`
    UPDATE dossiers SET checked_at = ${now} WHERE id = (
      SELECT id FROM dossiers
      WHERE watched_until > ${now} AND latest_id IS NOT NULL
        AND (checked_at IS NULL OR checked_at <= ${addDays(now, -1)})
        AND (${config.sources.includes('github')} OR key NOT LIKE 'github:%')
      ORDER BY checked_at NULLS FIRST LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, latest_id AS "latestId", seen_commit AS "seenCommit"`
  return watched
}

/** A renamed repository may have a new owner, so its audits go on in the dossier of its new name. */
async function moveWatch(tx: Queries, from: number, to: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE dossiers
    SET watched_until = greatest(watched_until, (SELECT watched_until FROM dossiers WHERE id = ${from}))
    WHERE id = ${to}`
  await tx.dossier.update({ where: { id: from }, data: { watchedUntil: null } })
}

async function queueIfChanged(tx: Queries, dossierId: number, pinned: Pinned, now: Date): Promise<boolean> {
  const { source, contentHash } = pinned
  const dossier = await lockDossier(tx, dossierId)
  if (source.kind === 'github')
    await tx.dossier.update({ where: { id: dossierId }, data: { seenCommit: source.commit } })
  const owed = await tx.auditJob.findFirst({
    where: { dossierId, state: { in: OWED } },
    orderBy: { id: 'desc' },
  })
  if (contentHash === (owed ?? dossier).contentHash) return false

  const paidBy = await lastCommission(tx, dossierId)
  await queueAudit(tx, { ...pinned, cause: 'change', paidBy }, now)
  if (source.kind === 'github' && subjectOf(source) !== dossier.subject)
    await moveWatch(tx, dossierId, await openDossier(tx, pinned, paidBy))
  return true
}

async function look(bureau: Bureau, { id, latestId, seenCommit }: Watched, now: Date): Promise<boolean> {
  const { db } = bureau
  const latest = await findReport(db, latestId)
  const pinned = latest && (await pinAgain(bureau, latest.report.source, seenCommit).catch(asRefusal))
  if (pinned instanceof Refusal) {
    const dueInAnHour = new Date(addDays(now, -1).getTime() + HOUR_MS)
    if (pinned.status === 503) await db.dossier.update({ where: { id }, data: { checkedAt: dueInAnHour } })
    return false
  }
  return pinned !== null && db.$transaction((tx) => queueIfChanged(tx, id, pinned, now))
}

/** Looks at a few of the sources that are due their daily look. Gives the number of audits that it queued. */
export async function watchSources(bureau: Bureau): Promise<number> {
  let queued = 0
  for (let looks = 0; looks < BATCH; looks++) {
    const now = bureau.now()
    const watched = await takeDue(bureau, now)
    if (!watched) break
    if (await look(bureau, watched, now)) queued++
  }
  return queued
}
