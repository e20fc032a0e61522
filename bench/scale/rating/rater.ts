// A process that takes an open run, whose probes and transfers are stored, through all that follows them.
import type { Config } from '@/lib/core/config'
import { PAYMENT_SOURCES } from '@/lib/core/sources'
import { openDatabase } from '@/lib/db/client'
import { analyseNetwork } from '@/lib/payments/analyse'
import { foldQuotes } from '@/lib/payments/market'
import { createRunContext } from '@/lib/runs/context'
import { rateAndPublish, type Step } from '@/lib/runs/pipeline'
import { takeJob } from '../jobs'
import { cpuMs } from '../usage'

export interface RaterJob {
  config: Config & { databaseUrl: string }
  run: { id: number; asOf: string; driver: string }
}

export interface RaterCost {
  /** By the first word of each step's name. */
  stepsMs: Record<string, number>
  cpuMs: number
  peakMb: number
}

const job = takeJob<RaterJob>()
const run = { ...job.run, asOf: new Date(job.run.asOf) }
const db = openDatabase(job.config.databaseUrl)
const stepsMs: RaterCost['stepsMs'] = {}

const step: Step = async (name, work) => {
  const [kind = name] = name.split(' ')
  const startedAt = performance.now()
  const result = await work()
  stepsMs[kind] = (stepsMs[kind] ?? 0) + performance.now() - startedAt
  return result
}

// With no source switched on the pipeline asks no chain, and so would screen none.
await step('quotes', () => foldQuotes(db, run))
for (const { network } of Object.values(PAYMENT_SOURCES))
  await step('screen', () => analyseNetwork(db, job.config, run, network))
await rateAndPublish(createRunContext({ ...job.config, sources: [] }, db), run, step)

process.send?.({ stepsMs, cpuMs: cpuMs(), peakMb: process.resourceUsage().maxRSS / 1024 } satisfies RaterCost)
