import { addDays, HOUR_MS, latestNight } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { NO_RUN } from '@/lib/operations/failures'
import { isFailing } from '@/lib/operations/sources'
import { type Edition, latestEdition } from './edition'
import { findOpenRun, type RunRecord } from './operator-runs'

/** A night's run has until it could no longer be resumed. */
export const STALE_HOURS = 36
/** Fewer tries than this are a blip, such as a restart of the database. */
const FAILURES_IN_A_ROW = 3

/** The present state, for the operator's page and for monitors alike. */
export interface Status {
  edition: Edition | null
  isStale: boolean
  /** In the past while a night is owed. */
  dueAt: Date
  openRun: RunRecord | null
  /** In the edition. */
  failingSources: { id: string; status: 'failed' | 'partial' }[]
  /** The shards that the edition went without. */
  lostShards: number
  failingDuties: string[]
}

/** With nothing published, the clock starts as if the night before the first run had been. */
async function isStale(db: Database, edition: Edition | null, now: Date): Promise<boolean> {
  const first = edition
    ? null
    : await db.run.findFirst({ orderBy: { id: 'asc' }, select: { startedAt: true } })
  const since = edition?.asOf ?? (first && addDays(first.startedAt, -1))
  return since !== null && now.getTime() - since.getTime() > STALE_HOURS * HOUR_MS
}

export async function loadStatus(db: Database, now: Date): Promise<Status> {
  const [edition, openRun] = await Promise.all([latestEdition(db), findOpenRun(db, now)])
  const [stale, [troubles]] = await Promise.all([
    isStale(db, edition, now),
    db.$queryRaw<Pick<Status, 'lostShards' | 'failingDuties'>[]>`
      SELECT (SELECT count(*)::int FROM failures WHERE run_id = ${edition?.id ?? NO_RUN} AND kind = 'shard') AS "lostShards",
        ARRAY(SELECT subject FROM failures WHERE run_id = ${NO_RUN} AND ended_at IS NULL AND count >= ${FAILURES_IN_A_ROW}
          ORDER BY subject) AS "failingDuties"`,
  ])
  const { sources = [], payments = [], lookups = [] } = edition?.summary ?? {}
  const night = latestNight(now)
  return {
    edition,
    isStale: stale,
    dueAt: edition && edition.asOf >= night ? addDays(night, 1) : night,
    openRun,
    failingSources: [...sources, ...payments, ...lookups]
      .filter(isFailing)
      .map(({ id, status }) => ({ id, status: status === 'failed' ? status : 'partial' })),
    lostShards: troubles?.lostShards ?? 0,
    failingDuties: troubles?.failingDuties ?? [],
  }
}
