import type { Run } from '@/lib/core/run'
import { feedsOf } from '@/lib/ingest/feeds'
import { sweepPage } from '@/lib/ingest/sweep'
import { IN_PROCESS, type Lease, openRun } from '@/lib/runs/lease'
import { ingest } from '@/lib/runs/pipeline'
import type { World } from './database-world'

/** Opens the next night's run, giving up any that is open. */
export function openNight(world: World, at = world.nextNight()): Promise<Lease> {
  return openRun(world.db, { at, driver: IN_PROCESS, now: new Date() })
}

/** A night's ingest with no probing after it. Gives its sweeps. */
export async function sweepNight(world: World, opened?: Lease) {
  const run = opened ?? (await openNight(world))
  await ingest(world.context(), run, (_, work) => work())
  return world.db.sweep.findMany({ where: { runId: run.id }, orderBy: { feed: 'asc' } })
}

/** One page of the first feed, as a process of its own would read it. */
export function sweepOnePage(world: World, run: Run, signal?: AbortSignal) {
  return sweepPage(world.context({ signal }), run, feedsOf(world.config)[0])
}
