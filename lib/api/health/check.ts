import type { Config } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { VERSION } from '@/lib/core/version'
import type { Database } from '@/lib/db/client'
import { loadStatus } from '@/lib/queries/operator-status'
import type { Health } from './schema'

export const HEALTH_WAITS_MS = 3000

/** It is public, so it has no error's words. */
async function loadHealth({ mode }: Config, db: Database): Promise<Health> {
  const { edition, isStale, dueAt, openRun, failingSources, lostShards, failingDuties } = await loadStatus(
    db,
    new Date(),
  )
  return {
    status: 'ok',
    mode,
    asOf: edition?.asOf.toISOString() ?? null,
    version: VERSION,
    stale: isStale,
    nextRunAt: dueAt.toISOString(),
    run: openRun && {
      id: openRun.id,
      asOf: openRun.asOf.toISOString(),
      state: openRun.state === 'running' ? 'running' : 'interrupted',
      stage: openRun.stages.at(-1)?.id ?? null,
    },
    failingSources,
    lostShards,
    failingDuties: failingDuties.length,
  }
}

async function loadPromptly(config: Config, db: Database): Promise<Health> {
  let timer: NodeJS.Timeout | undefined
  const tooLate = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, HEALTH_WAITS_MS, `No answer came in ${HEALTH_WAITS_MS} ms.`)
  })
  try {
    return await Promise.race([loadHealth(config, db), tooLate])
  } catch (error) {
    log.routine('The health check failed', { event: 'health.failed', error })
    throw new Refusal(503, 'database_unreachable', 'The database does not answer.')
  } finally {
    clearTimeout(timer)
  }
}

const underWay = new WeakMap<Database, Promise<Health>>()

/** Every open page asks, and on no allowance, so those that ask at once share one look at the database. */
export function checkHealth(config: Config, db: Database): Promise<Health> {
  const check = underWay.get(db) ?? loadPromptly(config, db).finally(() => underWay.delete(db))
  underWay.set(db, check)
  return check
}
