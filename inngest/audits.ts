import { cron, eventType, type Inngest, type InngestFunction } from 'inngest'
import { z } from 'zod'
import { dueJobs, workOnAudits, workOnJob } from '@/lib/audits/jobs'
import { watchSources } from '@/lib/audits/watch'
import { reconcileOrders } from '@/lib/orders/reconcile'
import type { Bureau } from '@/lib/reputation/bureau'

const AUDITS_AT_ONCE = 2

const auditDue = eventType('assay/audit.due', { schema: z.object({ jobId: z.int() }) })

/** Returns what tells Inngest of each attempt that is due, once. */
export function createAnnouncer(inngest: Inngest.Any, bureau: Bureau): () => Promise<void> {
  let told = new Set<string>()
  return async () => {
    const due = new Map((await dueJobs(bureau)).map(({ id, attempts }) => [`audit-${id}-${attempts}`, id]))
    const events = [...due]
      .filter(([id]) => !told.has(id))
      .map(([id, jobId]) => auditDue.create({ jobId }, { id }))
    if (events.length > 0) await inngest.send(events)
    told = new Set(due.keys())
  }
}

/** A job's row counts its attempts and holds its lease, so Inngest retries nothing here. */
export function createAuditFunctions(inngest: Inngest.Any, bureau: Bureau): InngestFunction.Any[] {
  const audit = inngest.createFunction(
    { id: 'audit', triggers: [auditDue], concurrency: { limit: AUDITS_AT_ONCE }, retries: 0 },
    ({ event, step }) => step.run('audit', () => workOnJob(bureau, event.data.jobId)),
  )

  // For an event that was lost, or a site with no `assay start` beside it.
  const sweep = inngest.createFunction(
    { id: 'audit-sweep', triggers: [cron('TZ=UTC */15 * * * *')], concurrency: { limit: 1 }, retries: 0 },
    async ({ step }) => {
      const duties = { orders: reconcileOrders, watch: watchSources, audits: workOnAudits }
      // A step that fails shows in Inngest's log, and must not hold up the next.
      for (const [name, duty] of Object.entries(duties))
        await step.run(name, async () => void (await duty(bureau))).catch(() => {})
    },
  )

  return [audit, sweep]
}
