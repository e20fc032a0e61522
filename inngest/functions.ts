import {
  cron,
  eventType,
  type GetStepTools,
  type Inngest,
  type InngestFunction,
  NonRetriableError,
} from 'inngest'
import { z } from 'zod'
import { chunked } from '@/lib/core/collections'
import { NIGHTLY } from '@/lib/core/time'
import { recordLostShard } from '@/lib/operations/runs'
import type { RunContext } from '@/lib/runs/context'
import { type Lease, openRun, RunRefused } from '@/lib/runs/lease'
import { endShard, ingest, probe, rateAndPublish, type Step } from '@/lib/runs/pipeline'

// One send may carry 5,000 events, and 256 KiB on the free plan.
export const EVENTS_PER_SEND = 500
const RETRIES = 4

/** `attempt` is the Inngest run that opened or resumed ours. It keeps a resumed run's events from being deduplicated. */
const runData = z.object({ runId: z.int(), asOf: z.iso.datetime(), attempt: z.string() })
const shardData = runData.extend({ shard: z.int(), key: z.string() })
type RunData = z.infer<typeof runData>
type StepTools = GetStepTools<Inngest.Any>

const runRequested = eventType('assay/run.requested')
const shardPlanned = eventType('assay/shard.planned', { schema: shardData })
const runProbed = eventType('assay/run.probed', { schema: runData })

function driverOf(attempt: string): string {
  return `inngest:${attempt}`
}

function runOf({ runId, asOf, attempt }: RunData): Lease {
  return { id: runId, asOf: new Date(asOf), driver: driverOf(attempt) }
}

function stepOf(tools: StepTools): Step {
  const stopRetrying = (error: unknown): never => {
    throw error instanceof RunRefused ? new NonRetriableError(error.message, { cause: error }) : error
  }
  return <Result>(name: string, work: () => Promise<Result>) =>
    tools.run(name, () => work().catch(stopRetrying)) as Promise<Result>
}

async function announceProbed(tools: StepTools, { runId, asOf, attempt }: RunData): Promise<void> {
  await tools.sendEvent(
    'announce',
    runProbed.create({ runId, asOf, attempt }, { id: `probed-${runId}-${attempt}` }),
  )
}

/** Asks once for each silence, however many processes notice it. */
export async function askToResume(
  inngest: Inngest.Any,
  run: { id: number; heartbeatAt: Date },
): Promise<void> {
  await inngest.send(runRequested.create({}, { id: `resume-${run.id}-${run.heartbeatAt.getTime()}` }))
}

/** The nightly run as three functions. No function waits for another: the last shard to end sets off the third. */
export function createFunctions(inngest: Inngest.Any, context: RunContext): InngestFunction.Any[] {
  const { config, db } = context

  async function finishShard(
    tools: StepTools,
    data: z.infer<typeof shardData>,
    lostTo?: string,
  ): Promise<void> {
    const shardsLeft = await stepOf(tools)('close', async () => {
      const left = await endShard(context, runOf(data), data.shard)
      if (lostTo !== undefined) await recordLostShard(db, runOf(data), data.shard, lostTo)
      return left
    })
    if (shardsLeft === 0) await announceProbed(tools, data)
  }

  const nightly = inngest.createFunction(
    {
      id: 'nightly-run',
      triggers: [cron(`TZ=UTC ${NIGHTLY.minute} ${NIGHTLY.hour} * * *`), runRequested],
      concurrency: { limit: 1 },
      retries: RETRIES,
    },
    async ({ step: tools, runId: attempt }) => {
      const step = stepOf(tools)
      const data = await step('open', async (): Promise<RunData> => {
        const { id, asOf } = await openRun(db, { at: null, driver: driverOf(attempt), now: new Date() })
        return { runId: id, asOf: asOf.toISOString(), attempt }
      })
      const shards = await ingest(context, runOf(data), step)
      const events = Array.from({ length: shards }, (_, shard) => {
        const key = `${data.runId}-${shard}`
        return shardPlanned.create({ ...data, shard, key }, { id: `shard-${key}-${data.attempt}` })
      })
      for (const [index, batch] of chunked(events, EVENTS_PER_SEND).entries())
        await tools.sendEvent(`fan out ${index}`, batch)
      if (shards === 0) await announceProbed(tools, data)
      return { runId: data.runId, shards }
    },
  )

  const shard = inngest.createFunction(
    {
      id: 'probe-shard',
      triggers: [shardPlanned],
      // The key keeps two workers from visiting the same hosts, which would double their pace.
      concurrency: [{ limit: config.inngestShards }, { key: 'event.data.key', limit: 1 }],
      retries: RETRIES,
      // A shard that we could not probe leaves no rows, so it counts against nobody. The run goes on without it.
      onFailure: ({ event, step }) =>
        finishShard(step, shardData.parse(event.data.event.data), event.data.error.message),
    },
    async ({ event: { data }, step: tools }) => {
      await stepOf(tools)('probe', () => probe(context, runOf(data), data.shard))
      await finishShard(tools, data)
    },
  )

  const publish = inngest.createFunction(
    {
      id: 'rate-and-publish',
      triggers: [runProbed],
      concurrency: { key: 'event.data.runId', limit: 1 },
      retries: RETRIES,
    },
    ({ event, step }) => rateAndPublish(context, runOf(event.data), stepOf(step)),
  )

  return [nightly, shard, publish]
}
