import pLimit from 'p-limit'
import { breathe } from '@/lib/core/breathe'
import { chunked } from '@/lib/core/collections'
import { allEnded } from '@/lib/core/promises'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { changedDraftOf, type Draft, writeDrafts } from '@/lib/search/store'
import { probesRowOf } from '@/lib/snapshots/probe-rows'
import { compress, stageProbes } from '@/lib/snapshots/store'
import { type Batch, loadBatch } from './batch'
import type { Calendar } from './gather'
import { rateService } from './rate-service'
import { listServicesAfter, loadRunTimes } from './records'

export const SERVICES_PER_BATCH = 250
const BATCHES_PER_CALL = 16
/** One is read, one rated and one written, so that this process and PostgreSQL work at the same time. */
const BATCHES_IN_HAND = 3

/** A batch's rows as text, which the garbage collector need not walk. */
interface Rated {
  services: string[]
  endpoints: string[]
  /** Its rows of the probes' part. They are taken now, since a ruling may change them before the run is published. */
  probes: Uint8Array
  changedDrafts: Draft[]
}

async function rateAll({ ids, recordOf, searchDigests }: Batch, calendar: Calendar): Promise<Rated> {
  const [services, endpoints, probes]: [string[], string[], string[]] = [[], [], []]
  const changedDrafts: Draft[] = []
  for (const id of ids) {
    const record = recordOf(id)
    const rows = rateService(id, calendar, record)
    services.push(storableJson(rows.service))
    endpoints.push(storableJson(rows.endpoints).slice(1, -1))
    probes.push(`${JSON.stringify(probesRowOf(id, record.endpoints, record.dueProcess))}\n`)
    changedDrafts.push(...changedDraftOf(id, record.endpoints, searchDigests))
    await breathe()
  }
  return { services, endpoints, probes: await compress(probes.join('')), changedDrafts }
}

/** Commits the rows with the cursor, unless another worker has moved that on. */
function store(db: Database, run: Run, cursor: { from: string; to: string }, rated: Rated): Promise<void> {
  return db.$transaction(async (tx) => {
    const moved = await tx.$executeRaw`
      UPDATE runs SET rate_cursor = ${cursor.to}
      WHERE id = ${run.id} AND rate_cursor = ${cursor.from} AND published_at IS NULL`
    if (moved === 0) return
    const [base, asJson] = [
      JSON.stringify({ run_id: run.id }),
      (rows: string[]): string => `[${rows.join()}]`,
    ]
    await tx.$executeRaw`
      INSERT INTO service_ratings SELECT * FROM json_populate_recordset(
        json_populate_record(NULL::service_ratings, ${base}::json), ${asJson(rated.services)}::json)`
    await tx.$executeRaw`
      INSERT INTO endpoint_ratings SELECT * FROM json_populate_recordset(
        json_populate_record(NULL::endpoint_ratings, ${base}::json), ${asJson(rated.endpoints)}::json)`
    await stageProbes(tx, run.id, rated.probes)
    await writeDrafts(tx, rated.changedDrafts)
  })
}

/** Rates and indexes the next batches of services, and gives how many services: 0 at the end. */
export async function rateBatch(db: Database, run: Run, signal?: AbortSignal): Promise<number> {
  const { rateCursor } = await db.run.findUniqueOrThrow({
    where: { id: run.id },
    select: { rateCursor: true },
  })
  const next = await listServicesAfter(db, rateCursor, BATCHES_PER_CALL * SERVICES_PER_BATCH)
  if (next.length === 0) return 0
  const times = await loadRunTimes(db)
  const calendar = { asOf: run.asOf, timeOf: (id: number): Date => times.get(id) ?? run.asOf }

  const [inHand, inTurn] = [pLimit(BATCHES_IN_HAND), pLimit(1)]
  let hasFailed = false
  const work = async (ids: string[], from: string, before?: Promise<void>): Promise<void> => {
    if (hasFailed) return
    try {
      signal?.throwIfAborted()
      const batch = await loadBatch(db, run, ids)
      const rated = await inTurn(rateAll, batch, calendar)
      await before
      await store(db, run, { from, to: ids.at(-1) ?? from }, rated)
    } catch (error) {
      hasFailed = true
      throw error
    }
  }
  const tasks: Promise<void>[] = []
  let from = rateCursor
  for (const ids of chunked(next, SERVICES_PER_BATCH)) {
    tasks.push(inHand(work, ids, from, tasks.at(-1)))
    from = ids.at(-1) ?? from
  }
  await allEnded(tasks)
  return next.length
}
