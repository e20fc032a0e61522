// What a published run fixes, kept by each process. Nothing that a reply, a ruling or a claim can change belongs here.
import { LRUCache } from 'lru-cache'
import { perProcess } from '@/lib/core/per-process'
import { MINUTE_MS } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import type { Edition } from './edition'

/** How long a run's value stays, unused, once another run's has been loaded. Someone may be paging through it. */
const SUPERSEDED_MS = 5 * MINUTE_MS

type Shelf<Value> = LRUCache<string, Promise<Value>>

function shelving<Value>(name: string, max: number): (db: Database) => Shelf<Value> {
  const shelves = perProcess(name, () => new WeakMap<Database, Shelf<Value>>())
  return (db) => {
    const shelf: Shelf<Value> =
      shelves.get(db) ?? new LRUCache({ max, ttlAutopurge: true, updateAgeOnGet: true })
    shelves.set(db, shelf)
    return shelf
  }
}

function shelve<Value>(shelf: Shelf<Value>, key: string, loading: Promise<Value>): Promise<Value> {
  shelf.set(key, loading)
  loading.catch(() => shelf.delete(key))
  return loading
}

/** A database that was restored may number another run the same. */
function keyOf({ id, asOf }: Edition): string {
  return `${id} ${asOf.getTime()}`
}

/** Loads once for each run. Callers share the value, and must not change it. */
export function keptForRun<Value>(
  name: string,
  load: (db: Database, edition: Edition) => Promise<Value>,
): (db: Database, edition: Edition) => Promise<Value> {
  const shelfOf = shelving<Value>(name, 2)
  return (db, edition) => {
    const shelf = shelfOf(db)
    const kept = shelf.get(keyOf(edition))
    if (kept) return kept
    for (const [key, other] of [...shelf.rentries()])
      shelf.set(key as string, other as Promise<Value>, { ttl: SUPERSEDED_MS })
    return shelve(shelf, keyOf(edition), load(db, edition))
  }
}

/** The same for small values that depend on some arguments too, of which the `max` last used are kept. */
export function keptByArguments<Value, Rest extends unknown[]>(
  name: string,
  max: number,
  load: (db: Database, edition: Edition, ...rest: Rest) => Promise<Value>,
): (db: Database, edition: Edition, ...rest: Rest) => Promise<Value> {
  const shelfOf = shelving<Value>(name, max)
  return (db, edition, ...rest) => {
    const [shelf, key] = [shelfOf(db), `${keyOf(edition)} ${JSON.stringify(rest)}`]
    return shelf.get(key) ?? shelve(shelf, key, load(db, edition, ...rest))
  }
}
