// A run's probe stage, from the plan to the last stored row. It sends its `ProberCost`.
import type { Config } from '@/lib/core/config'
import { openDatabase } from '@/lib/db/client'
import { planShards } from '@/lib/probes/shards'
import { createRunContext } from '@/lib/runs/context'
import { probeAll } from '@/lib/runs/in-process'
import { IN_PROCESS, openRun } from '@/lib/runs/lease'
import { takeJob } from '../jobs'
import { cpuMs, peakResidentMb } from '../usage'

export interface ProberCost {
  seconds: number
  cpuMs: number
  peakMegabytes: number
}

const config = takeJob<Config & { databaseUrl: string }>()
const db = openDatabase(config.databaseUrl)
const context = createRunContext(config, db)
const run = await openRun(db, { at: null, driver: IN_PROCESS, now: new Date() })

const before = { at: performance.now(), cpuMs: cpuMs() }
await probeAll(context, run, await planShards(db, run))
const cost: ProberCost = {
  seconds: (performance.now() - before.at) / 1000,
  cpuMs: cpuMs() - before.cpuMs,
  peakMegabytes: await peakResidentMb(process.pid),
}
await context.http.close()
await db.$disconnect()
process.send?.(cost)
