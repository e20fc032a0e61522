import { setTimeout as sleep } from 'node:timers/promises'
import { forgetContents } from '@/lib/audits/contents'
import { dueJobs } from '@/lib/audits/jobs'
import { watchSources } from '@/lib/audits/watch'
import type { Environment } from '@/lib/core/config'
import { messageOf } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { HOUR_MS } from '@/lib/core/time'
import { HttpClient } from '@/lib/net/client'
import { asDuty } from '@/lib/operations/duties'
import { reconcileOrders } from '@/lib/orders/reconcile'
import type { Bureau } from '@/lib/reputation/bureau'
import { Courier } from '@/lib/webhooks/courier'
import { forgetDeliveries } from '@/lib/webhooks/forget'
import { runChild, settingsOf } from './child'
import type { Instance } from './instance'
import type { Lifetime } from './lifetime'

const PAUSE_MS = 1000
/** How long a stop waits for work in hand. What is cut short is taken up again when its lease ends. */
const GRACE_MS = 3000

interface Duty {
  name: string
  pauseMs: number
  work(): Promise<unknown>
}

/** Until it is told to stop. A failure that lasts is told once. */
export async function keepDoing({ name, pauseMs, work }: Duty, signal: AbortSignal): Promise<void> {
  let told = ''
  while (!signal.aborted) {
    const problem = await work().then(() => '', messageOf)
    if (problem && problem !== told && !signal.aborted)
      log.warn(`${name} failed, and will be tried again: ${problem}`, { event: 'duty.failed', duty: name })
    told = problem
    await sleep(pauseMs, null, { signal }).catch(() => {})
  }
}

async function auditWork(bureau: Bureau, settings: Environment, signal: AbortSignal): Promise<Duty['work']> {
  if (!bureau.config.usesInngest)
    return async () => (await dueJobs(bureau)).length > 0 && runChild('cli/audit-worker.ts', settings, signal)
  const [{ createAnnouncer }, { createClient }] = await Promise.all([
    import('@/inngest/audits'),
    import('@/inngest/client'),
  ])
  return createAnnouncer(createClient(), bureau)
}

/** What buyers are owed, whatever the schedule does. Each has a loop, so a slow chain delays no audit. */
export async function startDuties(lifetime: Lifetime, { config, db }: Instance): Promise<void> {
  const bureau: Bureau = { config, db, http: new HttpClient(config), now: () => new Date() }
  const stop = new AbortController()
  const signal = AbortSignal.any([stop.signal, lifetime.signal])
  const courier = new Courier(bureau, signal)
  const duties: Duty[] = [
    { name: 'Looking for payments', pauseMs: PAUSE_MS, work: () => reconcileOrders(bureau) },
    {
      name: 'Working on audits',
      pauseMs: PAUSE_MS,
      work: await auditWork(bureau, settingsOf(config), signal),
    },
    { name: 'Watching audited sources', pauseMs: 2 * PAUSE_MS, work: () => watchSources(bureau) },
    { name: 'Forgetting unused content', pauseMs: HOUR_MS, work: () => forgetContents(db, bureau.now()) },
    { name: 'Sending webhooks', pauseMs: PAUSE_MS, work: () => courier.dispatch() },
    { name: 'Forgetting old deliveries', pauseMs: HOUR_MS, work: () => forgetDeliveries(db, bureau.now()) },
  ]
  const loops = duties.map((duty) => keepDoing({ ...duty, work: asDuty(db, duty.name, duty.work) }, signal))
  lifetime.onEnd(async () => {
    stop.abort()
    await bureau.http.close()
    const ended = Promise.all(loops).then(() => courier.finish())
    await Promise.race([ended, sleep(GRACE_MS, null, { ref: false })])
  })
}
