import { chunked, uniqueBy } from '@/lib/core/collections'
import { digestOf } from '@/lib/core/digest'
import { type Database, LOCKS, type Queries } from '@/lib/db/client'
import type { Entry, Statement } from '@/lib/protocols/reputation/entries'
import { readHead } from './read'
import { entryHash, lookupsOf } from './rows'
import { noteSubjectsOf } from './subjects'

const ROWS_PER_INSERT = 2000

/** A statement, with the `onceKey` that keeps it from landing twice. */
export type Draft = Statement & { once: string }

/** Names a thing that may be recorded only once. Keys are stored, so what goes into one never changes. */
export function onceKey(...parts: (string | number)[]): string {
  return digestOf(JSON.stringify(parts))
}

/** The ledger, held by one writer. What is read through `tx` cannot change before the writer's entries land. */
export interface HeldLedger {
  tx: Queries
  /** The drafts whose keys are not in the ledger, each key once. */
  unrecorded<Item extends { once: string }>(drafts: Item[]): Promise<Item[]>
  /** Passes over what is already recorded. */
  append(drafts: Draft[], at: Date): Promise<Entry[]>
}

async function unrecorded<Item extends { once: string }>(tx: Queries, drafts: Item[]): Promise<Item[]> {
  const found = await tx.$queryRaw<{ once: string }[]>`
    SELECT once FROM ledger WHERE once = ANY (${drafts.map(({ once }) => once)}::text[])`
  const recorded = new Set(found.map(({ once }) => once))
  return uniqueBy(drafts, ({ once }) => once).filter(({ once }) => !recorded.has(once))
}

async function append(tx: Queries, drafts: Draft[], at: Date): Promise<Entry[]> {
  let head = await readHead(tx)
  const rows = (await unrecorded(tx, drafts)).map(({ once, ...statement }) => {
    const unhashed = { seq: head.seq + 1, at: at.toISOString(), ...statement }
    const entry = {
      ...unhashed,
      prev_hash: head.entry_hash,
      entry_hash: entryHash(unhashed, head.entry_hash),
    }
    head = entry
    return { entry, once }
  })
  for (const some of chunked(rows, ROWS_PER_INSERT)) {
    const json = JSON.stringify(some.map(({ entry, once }) => ({ ...entry, once, ...lookupsOf(entry) })))
    await tx.$executeRaw`INSERT INTO ledger SELECT * FROM json_populate_recordset(NULL::ledger, ${json}::json)`
  }
  const entries = rows.map(({ entry }) => entry)
  await noteSubjectsOf(tx, entries, at)
  return entries
}

/** The only way to write to the ledger. Writers take turns, and all that one does lands together or not at all. */
export function holdLedger<Result>(
  db: Database,
  write: (ledger: HeldLedger) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.ledger})`
    return write({
      tx,
      unrecorded: (drafts) => unrecorded(tx, drafts),
      append: (drafts, at) => append(tx, drafts, at),
    })
  })
}
