// Entries never change, so a long history is read once and only what has been added is fetched after that.

import { LRUCache } from 'lru-cache'
import { perProcess } from '@/lib/core/per-process'
import type { Database } from '@/lib/db/client'
import type { Position } from '@/lib/protocols/reputation/entries'
import type { Event } from '@/lib/scoring/reputation/events'
import { readEvents } from './read'

/** Fewer events than this are read in milliseconds. The most take about 100 MB. */
export const KEPT_EVENTS = { fewest: 1000, most: 500_000 }

interface History {
  head: Position
  events: readonly Event[]
}

const byDatabase = perProcess('histories', () => new WeakMap<Database, LRUCache<string, History>>())

function historiesOf(db: Database): LRUCache<string, History> {
  const histories =
    byDatabase.get(db) ??
    new LRUCache({ maxSize: KEPT_EVENTS.most, sizeCalculation: ({ events }: History) => events.length })
  byDatabase.set(db, histories)
  return histories
}

/** False once the database has been restored from an earlier backup. */
async function isInChain(db: Database, { seq, entry_hash: entryHash }: Position): Promise<boolean> {
  return (await db.ledgerEntry.count({ where: { seq, entryHash } })) > 0
}

/** A subject's events up to a head. */
export async function eventsUpTo(db: Database, subject: string, head: Position): Promise<readonly Event[]> {
  const histories = historiesOf(db)
  const found = histories.get(subject)
  const kept = found && (await isInChain(db, found.head)) ? found : null
  if (kept && kept.head.seq >= head.seq) return kept.events.filter(({ seq }) => seq <= head.seq)
  const added = await readEvents(db, subject, { after: kept?.head.seq, seq: head.seq })
  const events = kept ? kept.events.concat(added) : added
  if (events.length >= KEPT_EVENTS.fewest) histories.set(subject, { head, events })
  return events
}
