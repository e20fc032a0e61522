// The stage that follows publishing. Each part is safe to repeat, and a later run does whatever one leaves undone.
import { chunked } from '@/lib/core/collections'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import { type Database, LOCKS, type Queries } from '@/lib/db/client'
import { loadDueProcess } from '@/lib/ratings/due-process'
import { dropExpiredFiles } from '@/lib/snapshots/retention'
import { loadCitedEndpoints } from './cited'
import { unneededProbes } from './needed'
import { dropExpiredTransfers } from './transfers'
import { servicesInTurn, turnsFor } from './turns'

const DEFAULT_PROBE_DAYS = 180
const PROBES_PER_DELETE = 20_000

type Settings = Pick<Config, 'keep'>

/** For how many days every probe is kept, or null for good. */
export async function probeDaysOf(db: Queries, { keep }: Settings): Promise<number | null> {
  if (keep.probeDays !== null) return keep.probeDays
  return (await db.instance.findFirstOrThrow()).keepsAllProbes ? null : DEFAULT_PROBE_DAYS
}

/** Drops the snapshots' files and the transfers that the latest run has outlived. */
export async function dropExpired(db: Queries, { keep }: Settings, latest: Run): Promise<void> {
  await dropExpiredFiles(db, latest, keep.snapshotDays)
  await dropExpiredTransfers(db, { asOf: latest.asOf, keptDays: keep.transferDays })
}

async function deleteProbes(tx: Queries, probes: { endpointId: number; runId: number }[]): Promise<void> {
  const [endpointIds, runIds] = [probes.map(({ endpointId }) => endpointId), probes.map(({ runId }) => runId)]
  const seen = await tx.$queryRaw<{ hash: string }[]>`
    WITH deleted AS (
      DELETE FROM probes USING unnest(${endpointIds}::int[], ${runIds}::int[]) AS unneeded (endpoint, run)
      WHERE (endpoint_id, run_id) = (endpoint, run) RETURNING endpoint_id, run_id, observation_hash
    ), counted AS (
      INSERT INTO pruned_probes (endpoint_id, count, last_run_id)
      SELECT endpoint_id, count(*), max(run_id) FROM deleted GROUP BY endpoint_id
      ON CONFLICT (endpoint_id) DO UPDATE SET count = pruned_probes.count + excluded.count,
        last_run_id = greatest(pruned_probes.last_run_id, excluded.last_run_id))
    SELECT DISTINCT observation_hash AS hash FROM deleted WHERE observation_hash IS NOT NULL`
  await tx.$executeRaw`
    DELETE FROM observations WHERE hash = ANY (ARRAY(
      SELECT seen FROM unnest(${seen.map(({ hash }) => hash)}::text[]) AS seen
      WHERE (SELECT true FROM probes WHERE observation_hash = seen LIMIT 1) IS NULL))`
}

/** Prunes the next few services' probes. Gives the service to go on after, or null at the end. */
export async function pruneSomeProbes(
  db: Database,
  config: Settings,
  run: Run,
  after: string,
): Promise<string | null> {
  const days = await probeDaysOf(db, config)
  if (days === null) return null
  const lastExpired = await db.run.findFirst({
    where: { asOf: { lt: addDays(run.asOf, -days) } },
    select: { id: true },
    orderBy: { asOf: 'desc' },
  })
  if (!lastExpired) return null
  const services = await servicesInTurn(db, run, turnsFor(await db.endpoint.count(), days), after)
  if (services.length === 0) return null

  return db.$transaction(async (tx) => {
    // A later run could store a probe whose observation we are about to delete, so the two never overlap.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.openRun})`
    if (await tx.run.count({ where: { id: { gt: run.id } } })) return null
    const rulingsOf = await loadDueProcess(tx, services)
    const unneeded = [...(await loadCitedEndpoints(tx, run, services, lastExpired.id))].flatMap(
      ([service, endpoints]) => unneededProbes(endpoints, rulingsOf(service), lastExpired.id),
    )
    // Without this, the database refuses.
    await tx.$executeRaw`SET LOCAL assay.pruning = 'on'`
    for (const probes of chunked(unneeded, PROBES_PER_DELETE)) await deleteProbes(tx, probes)
    return services.at(-1) ?? null
  })
}
