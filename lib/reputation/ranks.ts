import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { readEvents, readHead } from '@/lib/ledger/read'
import { overviewOf } from '@/lib/scoring/reputation/figures'
import { recordOf } from '@/lib/scoring/reputation/record'

const SUBJECTS_PER_BATCH = 250

/**
 * Works out where the next enrolled agents stood at the run's time, for the rankings and the tiers.
 * Gives the last of them, to go on from, or null at the end. Safe to repeat.
 */
export async function rankSome(db: Database, run: Run, after: string): Promise<string | null> {
  const cut = { seq: (await readHead(db)).seq, at: run.asOf }
  const enrolled = await db.$queryRaw<{ subject: string }[]>`
    SELECT DISTINCT subject FROM ledger WHERE action = 'enrolled' AND subject > ${after}
    ORDER BY subject LIMIT ${SUBJECTS_PER_BATCH}`
  for (const { subject } of enrolled) {
    const { standings } = overviewOf(recordOf(await readEvents(db, subject, cut)), run.asOf.getTime())
    const data = standings.map((standing) => ({
      runId: run.id,
      capability: standing.capability,
      subject,
      lcb: standing.state === 'RATED' ? standing.lcb : null,
      standing: { ...standing },
    }))
    await db.capabilityRank.createMany({ data, skipDuplicates: true })
  }
  return enrolled.at(-1)?.subject ?? null
}
