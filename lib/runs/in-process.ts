import pLimit from 'p-limit'
import type { Config } from '@/lib/core/config'
import { allEnded } from '@/lib/core/promises'
import type { Run } from '@/lib/core/run'
import { formatCount, plural } from '@/lib/core/text'
import type { Database } from '@/lib/db/client'
import type { RunSummary } from '@/lib/ratings/summary'
import { createRunContext, type RunContext, type RunHooks } from './context'
import { IN_PROCESS, type Lease, openRun, RunRefused } from './lease'
import { endShard, ingest, probe, rateAndPublish, type Step } from './pipeline'
import { takeRunLock } from './run-lock'

export interface FinishedRun extends Run {
  summary: RunSummary
}

export interface RunOptions extends RunHooks {
  at?: Date
  /** Asked once no other run can begin or end, since another process may just have done this one. */
  isWanted?(): Promise<boolean>
  /** Called once the run is open, before its first request. */
  onOpen?(run: Run): Promise<void>
}

/** Results go through JSON as they do on Inngest, so that neither way of running can drift from the other. */
const callDirectly: Step = async (_, work) => JSON.parse(JSON.stringify((await work()) ?? null))

export async function probeAll(context: RunContext, run: Lease, shardCount: number): Promise<void> {
  let [probes, shardsLeft] = [0, shardCount]
  const report = (): void => {
    const shards = `${formatCount(shardCount - shardsLeft)} of ${plural(shardCount, 'shard')}`
    context.report({ stage: 'probe', message: `${plural(probes, 'endpoint')}, ${shards}` })
  }
  // A shard may be one large host, so it takes as many shards as host slots to keep the slots full.
  const shardSlots = pLimit(context.config.probeConcurrency)
  const shards = Array.from({ length: shardCount }, (_, shard) =>
    shardSlots(async () => {
      await probe(context, run, shard, (count) => {
        probes += count
        report()
      })
      shardsLeft = await endShard(context, run, shard)
      report()
    }),
  )
  await allEnded(shards)
}

/** One whole run in this process, on the same steps that Inngest runs. */
export async function runInProcess(
  config: Config & { databaseUrl: string },
  db: Database,
  options: RunOptions = {},
): Promise<FinishedRun> {
  const lock = await takeRunLock(config.databaseUrl)
  const signal = AbortSignal.any([lock.signal, ...(options.signal ? [options.signal] : [])])
  const context = createRunContext(config, db, { ...options, signal })
  // Dropping the sockets is what makes a stop quick. What they fail with is never stored.
  signal.addEventListener('abort', () => void context.http.close())
  try {
    if ((await options.isWanted?.()) === false) throw new RunRefused('Another process has made this run.')
    signal.throwIfAborted()
    const run = await openRun(db, { at: options.at ?? null, driver: IN_PROCESS, now: new Date() })
    await options.onOpen?.(run)
    await probeAll(context, run, await ingest(context, run, callDirectly))
    return { id: run.id, asOf: run.asOf, summary: await rateAndPublish(context, run, callDirectly) }
  } catch (error) {
    // Whatever failed after a stop failed because of it.
    throw signal.aborted ? signal.reason : error
  } finally {
    await context.http.close()
    await lock.release()
  }
}
