import { type Instance, openInstance } from '@/cli/instance'
import { readConfig } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import { latestNight } from '@/lib/core/time'
import { temporaryDataDir } from '../data-dir'
import type { Size } from './figure'
import { buildIndex, nightOf, openNight } from './index/build'
import { NIGHTS } from './index/nights'
import { within } from './jobs'
import { fillPayments, finishScans } from './payments/fill'
import { planScans } from './payments/plan'
import type { Rating } from './rating/figures'
import { rateNight } from './rating/night'
import { measureVerifying } from './rating/verify'
import { type LoadedRun, loadWhile, measureReads, type Reads } from './reads'

export interface MeasuredIndex {
  rating: Rating
  reads: Reads
  duringRun: LoadedRun
}

/** Leaves a night as its probing and scanning would, and as autovacuum would while they took their hour. */
async function gatherEvidence({ db }: Instance, run: Run): Promise<Run> {
  await openNight(db, run)
  await finishScans(db, run)
  await db.$executeRaw`VACUUM`
  await db.$executeRaw`CHECKPOINT`
  return run
}

async function timePlanning({ config, db }: Instance, run: Run): Promise<number> {
  await openNight(db, run)
  const startedAt = performance.now()
  await planScans(db, config, run)
  return performance.now() - startedAt
}

async function sizeOf({ db }: Instance): Promise<Pick<Rating, 'counts' | 'databaseMb'>> {
  const [size] = await db.$queryRaw<[Rating['counts'] & { bytes: number }]>`
    SELECT (SELECT count(DISTINCT service_id) FROM endpoints)::int AS services, (SELECT count(*) FROM endpoints)::int AS endpoints,
      (SELECT count(*) FROM probes)::int AS probes, (SELECT count(*) FROM transfers)::int AS transfers,
      pg_database_size(current_database())::float8 AS bytes`
  const { bytes, ...counts } = size
  return { counts, databaseMb: bytes / 2 ** 20 }
}

/** Builds an index in a new database, rates its last three nights, and reads it. */
export function measureIndex(size: Size): Promise<MeasuredIndex> {
  const say = (doing: string): void => console.error(`${new Date().toISOString()} At ${size.name}: ${doing}…`)
  return within(async (lifetime) => {
    const instance = await openInstance(
      lifetime,
      readConfig({ ASSAY_DATA_DIR: await temporaryDataDir(lifetime) }),
    )
    const { config, db } = instance
    const lastAt = latestNight(new Date())
    const night = (before: number): Promise<Run> => gatherEvidence(instance, nightOf(NIGHTS - before, lastAt))

    say('storing listings and probes')
    await buildIndex(db, size, lastAt, NIGHTS - 3)
    say('storing transfers')
    await fillPayments(db, size, lastAt)
    say('rating a first night')
    const first = await rateNight(instance, await night(2))
    say('rating a second while the site is under load')
    const second = await night(1)
    const duringRun = await loadWhile(config, () => rateNight(instance, second))
    say('rating a third')
    const usual = await rateNight(instance, await night(0))
    await db.$executeRaw`VACUUM ANALYZE`
    say('reading')
    const reads = await measureReads(config)
    say('verifying')
    const verifying = await measureVerifying(instance, lifetime.signal)
    const stored = await sizeOf(instance)
    say("planning a next night's scans")
    const planningMs = await timePlanning(instance, nightOf(NIGHTS + 1, lastAt))
    return { rating: { ...stored, first, usual, verifying, planningMs }, reads, duringRun }
  })
}
