import { setTimeout as sleep } from 'node:timers/promises'
import { log } from '@/lib/core/log'
import { formatDay, MINUTE_MS } from '@/lib/core/time'
import { asDuty } from '@/lib/operations/duties'
import { findAbandonedRun, RunRefused } from '@/lib/runs/lease'
import { isRunDue, nightsToSimulate } from '@/lib/runs/schedule'
import type { Lifetime } from './lifetime'
import { progressPrinter } from './progress'
import { describeRun, describeTiers } from './run-summary'
import type { Runner } from './runner'

async function simulateNights({ config, db, run }: Runner): Promise<void> {
  const nights = await nightsToSimulate(db, new Date(), config.sandboxNights)
  for (const [index, at] of nights.entries())
    log.info(
      `Simulated night ${index + 1} of ${nights.length}, ${formatDay(at)}: ${describeTiers(await run({ at }))}`,
    )
}

async function runIfDue({ db, run }: Runner): Promise<void> {
  const isWanted = (): Promise<boolean> => isRunDue(db, new Date())
  if (!(await isWanted())) return
  const { report, end } = progressPrinter()
  console.log(describeRun(await run({ report, isWanted }).finally(end)))
}

/** Inngest starts each run, but forgets one whose step has failed five times. */
async function remindInngest({ db }: Runner): Promise<void> {
  const abandoned = await findAbandonedRun(db, new Date())
  if (!abandoned) return
  const [{ askToResume }, { createClient }] = await Promise.all([
    import('@/inngest/functions'),
    import('@/inngest/client'),
  ])
  await askToResume(createClient(), abandoned)
  log.warn('Nobody is working on the open run. Asked Inngest to finish it.', {
    event: 'run.abandoned',
    run: abandoned.id,
  })
}

/** Another process on the same database may be keeping the schedule too, which is no failure. */
function standAside(error: unknown): void {
  if (!(error instanceof RunRefused)) throw error
  log.info(`${error.message} Looking again in a minute.`, { event: 'run.refused' })
}

/** Looks on every minute, so that a night missed or failed for any reason is made up without more machinery. */
export async function keepSchedule({ signal }: Lifetime, runner: Runner, isOn: boolean): Promise<never> {
  let isCaughtUp = runner.config.mode === 'live'
  async function catchUp(): Promise<void> {
    if (!isCaughtUp) await simulateNights(runner)
    isCaughtUp = true
    await (runner.config.usesInngest ? remindInngest(runner) : runIfDue(runner))
  }
  // A stop is no failure to show the operator.
  const look = asDuty(runner.db, 'Keeping the schedule', () =>
    catchUp().catch((error: unknown) => signal.aborted || standAside(error)),
  )
  for (;;) {
    try {
      if (isOn) await look()
    } catch (error) {
      signal.throwIfAborted()
      log.error('The run did not finish, and will be tried again in a minute', { event: 'run.failed', error })
    }
    await sleep(MINUTE_MS - (Date.now() % MINUTE_MS), null, { signal })
  }
}
