import type { Config } from '@/lib/core/config'
import { outlastOutages } from '@/lib/db/outlast'
import { completeLists } from '@/lib/lists/record'
import { completeSearchIndex } from '@/lib/search/complete'
import { startDuties } from '../duties'
import { Interrupted, withLifetime } from '../lifetime'
import { openRunner, type Runner } from '../runner'
import { keepSchedule } from '../schedule'
import { ensureBuilt } from '../site/build'
import { serveSite } from '../site/serve'

/** After an upgrade the latest run has no search index and no lists, and the next may be a day away. */
async function completeEdition({ db }: Runner): Promise<void> {
  await completeSearchIndex(db)
  await completeLists(db)
}

export async function start(config: Config, { schedule }: { schedule: boolean }): Promise<void> {
  try {
    await withLifetime(async (lifetime) => {
      await ensureBuilt(lifetime.signal)
      const runner = await openRunner(lifetime, config)
      await serveSite(lifetime, runner)
      await startDuties(lifetime, runner)
      await outlastOutages({ db: runner.db, signal: lifetime.signal }, () => completeEdition(runner))
      console.log(
        `Assay is serving ${config.mode === 'live' ? 'live data' : 'the sandbox'} at http://localhost:${config.port}`,
      )
      await keepSchedule(lifetime, runner, schedule)
    })
  } catch (error) {
    // Being told to stop is how a server's job ends.
    if (!(error instanceof Interrupted)) throw error
  }
}
