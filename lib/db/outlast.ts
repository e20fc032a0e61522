import { setTimeout as sleep } from 'node:timers/promises'
import { log } from '@/lib/core/log'
import { MINUTE_MS } from '@/lib/core/time'
import type { Database } from './client'
import { isDatabaseAway } from './outage'

const LONGEST_OUTAGE_MS = 10 * MINUTE_MS
/** Work that itself brings the server down must not do so for ever. */
const MOST_OUTAGES = 10
const PAUSE_MS = 250

async function waitForDatabase(db: Database, signal?: AbortSignal): Promise<void> {
  const deadline = Date.now() + LONGEST_OUTAGE_MS
  for (;;) {
    await sleep(PAUSE_MS, null, { signal }).catch(() => signal?.throwIfAborted())
    try {
      return void (await db.$executeRaw`SELECT 1`)
    } catch (error) {
      if (!isDatabaseAway(error) || Date.now() > deadline) throw error
    }
  }
}

/** Does work that is safe to repeat, and does it again when PostgreSQL has gone away and come back. */
export async function outlastOutages<Result>(
  { db, signal }: { db: Database; signal?: AbortSignal },
  work: () => Promise<Result>,
): Promise<Result> {
  for (let outages = 0; ; outages++) {
    try {
      return await work()
    } catch (error) {
      signal?.throwIfAborted()
      if (!isDatabaseAway(error) || outages === MOST_OUTAGES) throw error
      log.warn('PostgreSQL went away. Waiting for it, to go on from here.', { event: 'database.lost' })
      await waitForDatabase(db, signal)
      log.info('PostgreSQL is back.', { event: 'database.back' })
    }
  }
}
