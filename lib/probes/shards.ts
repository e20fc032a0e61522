import type { LimitFunction } from 'p-limit'
import { groupBy } from '@/lib/core/collections'
import { allEnded } from '@/lib/core/promises'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import { LISTED } from '@/lib/ingest/listed'
import { type Admission, createAdmission } from './admission'
import { type ProbeContext, probeHost } from './host'
import { loadTargets } from './records'
import { createStores, type Stores } from './stores'

const SHARD_ENDPOINTS = 100

/** Packs whole hosts, so that one worker paces each host. Large hosts take longest, and go first. */
export function packShards(hosts: { host: string; endpoints: number }[]): string[][] {
  const shards: string[][] = []
  let room = 0
  for (const { host, endpoints } of hosts.toSorted((one, other) => other.endpoints - one.endpoints)) {
    if (endpoints > room) {
      shards.push([])
      room = SHARD_ENDPOINTS
    }
    shards.at(-1)?.push(host)
    room -= endpoints
  }
  return shards
}

/** Divides tonight's hosts into shards, once, and gives their number. */
export function planShards(db: Database, run: Run): Promise<number> {
  return db.$transaction(async (tx) => {
    const [planned] = await tx.$queryRaw<
      { count: number | null }[]
    >`SELECT shard_count AS count FROM runs WHERE id = ${run.id} FOR UPDATE`
    if (planned?.count != null) return planned.count
    const shards = packShards(
      await tx.$queryRaw`
        SELECT host, count(DISTINCT endpoint_id)::int AS endpoints FROM ${LISTED} AS listed
        GROUP BY host ORDER BY host`,
    )
    await tx.shard.createMany({ data: shards.map((hosts, index) => ({ runId: run.id, index, hosts })) })
    await tx.run.update({ where: { id: run.id }, data: { shardCount: shards.length } })
    return shards.length
  })
}

type ShardContext = ProbeContext & { hostSlots: LimitFunction }

interface Shift {
  runId: number
  admit: Admission
  stores: Stores
}

const shifts = new WeakMap<LimitFunction, Shift>()

/** What the shards of a run share when they share a process's host slots. */
function shiftOf({ config, db, hostSlots }: ShardContext, run: Run): Shift {
  const known = shifts.get(hostSlots)
  if (known?.runId === run.id) return known
  const shift = { runId: run.id, admit: createAdmission(), stores: createStores(config, db, run) }
  shifts.set(hostSlots, shift)
  return shift
}

/** Probes a shard's hosts. A retry skips the hosts that are already stored. */
export async function probeShard(
  context: ShardContext,
  run: Run,
  index: number,
  afterHost: (probes: number) => void,
): Promise<void> {
  const { db, hostSlots } = context
  const [shard] = await select<{ hosts: string[] }>(db)`
    SELECT hosts FROM shards WHERE run_id = ${run.id} AND index = ${index} AND NOT is_done`
  if (!shard) return
  const hosts = groupBy(await loadTargets(db, run, shard.hosts), ({ host }) => host)
  const { admit, stores } = shiftOf(context, run)
  await allEnded(
    [...hosts].map(([host, targets]) =>
      hostSlots(async () => afterHost(await admit(() => probeHost(context, stores, host, targets)))),
    ),
  )
}

/** Marks a shard as over, and gives how many the run still waits for. */
export async function closeShard(db: Database, run: Run, index: number): Promise<number> {
  // Apart, so that of two shards that end together, one sees the other's end.
  await db.$executeRaw`UPDATE shards SET is_done = true WHERE run_id = ${run.id} AND index = ${index}`
  const [left] = await select<{ count: number }>(db)`
    SELECT count(*)::int AS count FROM shards WHERE run_id = ${run.id} AND NOT is_done`
  return left?.count ?? 0
}
