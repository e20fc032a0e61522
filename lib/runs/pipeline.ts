import { forgetExpired } from '@/lib/accounts/claims/forget'
import { recheckSome } from '@/lib/accounts/claims/nightly'
import { type AuditProgress, auditToolLists } from '@/lib/audits/tool-lists'
import { log } from '@/lib/core/log'
import type { StageId } from '@/lib/core/run'
import { LOOKUP_SOURCE_IDS, PAYMENT_SOURCE_IDS, PAYMENT_SOURCES } from '@/lib/core/sources'
import { plural } from '@/lib/core/text'
import { delistOrphans } from '@/lib/ingest/delist'
import { matchFeedback } from '@/lib/ingest/erc8004/paid'
import { feedsOf } from '@/lib/ingest/feeds'
import { regroupEndpoints } from '@/lib/ingest/regroup'
import { sweepPage } from '@/lib/ingest/sweep'
import { signHead } from '@/lib/ledger/heads'
import { lookUpSome } from '@/lib/lookups/look-up'
import { recordBeginning, recordEnd } from '@/lib/operations/runs'
import { noteProgress } from '@/lib/operations/stages'
import { analyseNetwork } from '@/lib/payments/analyse'
import { learnFacilitators } from '@/lib/payments/conduits'
import { foldQuotes } from '@/lib/payments/market'
import { scanSome } from '@/lib/payments/scan'
import { closeShard, planShards, probeShard } from '@/lib/probes/shards'
import { publishRun } from '@/lib/ratings/publish'
import { rateBatch } from '@/lib/ratings/rate-batch'
import type { RunSummary } from '@/lib/ratings/summary'
import { recordNight } from '@/lib/reputation/nightly'
import { rankSome } from '@/lib/reputation/ranks'
import { dropExpired, pruneSomeProbes } from '@/lib/retention/prune'
import { settleSearchIndex } from '@/lib/search/store'
import type { RunContext } from './context'
import type { Lease } from './lease'
import {
  alongCursor,
  BATCHES_PER_STEP,
  checkIn,
  inSteps,
  PAGES_PER_STEP,
  recorded,
  type Stage,
  type Step,
  stageOf,
} from './steps'

export { BATCHES_PER_STEP, PAGES_PER_STEP, type Step } from './steps'

/** One call rates thousands of services. */
const RATE_CALLS_PER_STEP = 2

/** Sweeps every feed and plans the probes. Gives the number of shards. */
export async function ingest(context: RunContext, run: Lease, step: Step): Promise<number> {
  const { config, db } = context
  await step('begin', () => recordBeginning(db, run))
  const stage = stageOf('ingest', context, run, step)
  const feeds = feedsOf(config)
  for (const feed of feeds) {
    await inSteps(stage, `sweep ${feed.id}`, PAGES_PER_STEP, async () => {
      const { pages, isDone } = await sweepPage(context, run, feed)
      stage.report(`${feed.id}: ${plural(pages, 'page')}`)
      return isDone
    })
  }
  return stage.step('plan', async () => {
    await checkIn(context, run)
    // A resumed run keeps its plan: regrouping now would rate some endpoints twice and others never.
    const { shardCount } = await db.run.findUniqueOrThrow({ where: { id: run.id } })
    if (shardCount !== null) return shardCount
    await delistOrphans(db, feeds, run.asOf)
    await regroupEndpoints(db)
    await db.$executeRaw`ANALYZE listings, listed_endpoints, endpoints`
    return planShards(db, run)
  })
}

export function probe(
  context: RunContext,
  run: Lease,
  shard: number,
  afterHost: (probes: number) => void = () => {},
): Promise<void> {
  return recorded(context, run, 'probe', `shard ${shard}`, async () => {
    await checkIn(context, run)
    await probeShard(context, run, shard, afterHost)
  })
}

/** Ends a shard, probed or not, and gives how many the run still waits for. */
export function endShard(context: RunContext, run: Lease, shard: number): Promise<number> {
  const { db } = context
  return recorded(context, run, 'probe', `end shard ${shard}`, async () => {
    await checkIn(context, run)
    const remaining = await closeShard(db, run, shard)
    noteProgress(db, run, 'probe', { remaining })
    return remaining
  })
}

/** It starts with the quotes, which a wallet's proof rests on, and comes before demand is credited by proofs. */
async function recheckProofs(stage: Stage): Promise<void> {
  const { context, run, step } = stage
  await step('quotes', async () => {
    await checkIn(context, run)
    await foldQuotes(context.db, run)
    if (PAYMENT_SOURCE_IDS.some((id) => context.config.sources.includes(id))) await learnFacilitators(context)
  })
  await inSteps(stage, 'recheck proofs', BATCHES_PER_STEP, async () => {
    const isDone = await recheckSome(context, run)
    if (isDone) await forgetExpired(context.db, run.asOf)
    return isDone
  })
}

/** Reads and screens each chain's payments. It comes after the probes, which say whose wallets to read. */
async function readPayments(stage: Stage): Promise<void> {
  const { context, run, step, report } = stage
  const { config, db } = context
  for (const id of PAYMENT_SOURCE_IDS.filter((source) => config.sources.includes(source))) {
    const { network } = PAYMENT_SOURCES[id]
    const onProgress = (calls: number): void => report(`${id}: ${plural(calls, 'call')}`)
    await inSteps(stage, `scan ${id}`, 1, (stretchesDone) =>
      scanSome(context, run, { network, stretchesDone }, onProgress),
    )
    await step(`screen ${id}`, async () => {
      await checkIn(context, run)
      await analyseNetwork(db, config, run, network)
    })
  }
  await step('match feedback', () => matchFeedback(db, run))
}

/** Ranks the enrolled agents. It comes before the ratings, since a reputation can make a service Proven. */
function rankAgents(stage: Stage): Promise<void> {
  return alongCursor<string>(stage, 'rank', '', (after) => rankSome(stage.context.db, stage.run, after))
}

/** It comes before the ratings, so that a service which mends its tools has its tier back the same night. */
function auditTools(stage: Stage): Promise<void> {
  const { context, run } = stage
  const bureau = { ...context, now: () => run.asOf }
  const first: AuditProgress = { spentMs: 0, failed: 0 }
  return alongCursor(stage, 'audit lists', first, (progress) => auditToolLists(bureau, run, progress))
}

/** Reads domains' ages and repositories. It follows the probes and proofs, which say what to ask about first. */
async function lookUp(stage: Stage): Promise<void> {
  const { context, run, report } = stage
  for (const id of LOOKUP_SOURCE_IDS.filter((source) => context.config.sources.includes(source))) {
    await inSteps(stage, `look up ${id}`, 1, async () => {
      const { status, calls } = await lookUpSome(context, run, id)
      if (calls > 0) report(`${id}: ${plural(calls, 'call')}`)
      return status !== 'running'
    })
  }
}

/** The run keeps its own cursor. This one only carries the count from step to step. */
function rate(stage: Stage): Promise<void> {
  const { context, run, report } = stage
  const rateSome = async (rated: number): Promise<number | null> => {
    const count = await rateBatch(context.db, run, context.signal)
    if (count === 0) return settleSearchIndex(context.db).then(() => null)
    report(plural(rated + count, 'service'))
    return rated + count
  }
  return alongCursor<number>(stage, 'rate', 0, rateSome, RATE_CALLS_PER_STEP)
}

function record({ context, run, step }: Stage): Promise<void> {
  return step('record and sign', async () => {
    await checkIn(context, run)
    await recordNight({ ...context, now: () => new Date() }, run)
    await signHead(context.db, context.config, run)
  })
}

function publish({ context, run, step, report }: Stage): Promise<RunSummary> {
  return step('publish', () => {
    report('ranking, and writing data.json')
    return publishRun(context.db, run, context.config)
  })
}

/** The run is published by now, so a failure only ends this stage. A later night does the work. */
async function retain(context: RunContext, run: Lease, step: Step): Promise<void> {
  const { config, db, signal } = context
  const giveUp = (error: unknown): null => {
    const fields = { event: 'retention.failed', run: run.id, stage: 'retention', error }
    if (!signal.aborted) log.warn('Old data was left for a later run to delete', fields)
    return null
  }
  const tolerant: Step = (name, work) => step(name, () => work().catch(giveUp)) as ReturnType<typeof work>
  const stage = {
    ...stageOf('retention', context, run, tolerant),
    checkIn: async () => signal.throwIfAborted(),
  }
  await stage.step('expire', () => dropExpired(db, config, run))
  await alongCursor<string>(stage, 'prune', '', (after) => pruneSomeProbes(db, config, run, after))
}

/** All that follows the probes. */
export async function rateAndPublish(context: RunContext, run: Lease, step: Step): Promise<RunSummary> {
  const stage = (id: StageId): Stage => stageOf(id, context, run, step)
  await recheckProofs(stage('recheck'))
  await readPayments(stage('payments'))
  await rankAgents(stage('rank'))
  await auditTools(stage('audit'))
  await lookUp(stage('lookups'))
  await rate(stage('rate'))
  await record(stage('record'))
  const summary = await publish(stage('publish'))
  await retain(context, run, step)
  await step('end', () => recordEnd(context.db, run))
  return summary
}
