// What a published run fixes, kept by each process. Nothing that a reply, a ruling or a claim can change belongs here.
import { LRUCache } from 'lru-cache'
import { perProcess } from '@/lib/core/per-process'
import { MINUTE_MS } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import type { Edition } from './edition'

/** One value for the latest run, and one for the run before it for as long as someone pages through that. */
const WHOLE_RUNS = { max: 2, ttl: 5 * MINUTE_MS, ttlAutopurge: true, updateAgeOnGet: true }

type Shelf<Value> = LRUCache<string, Promise<Value>>

function keeping<Value>(
  name: string,
  bounds: { max: number },
): (db: Database, key: string, load: () => Promise<Value>) => Promise<Value> {
  const shelves = perProcess(name, () => new WeakMap<Database, Shelf<Value>>())
  return (db, key, load) => {
    const shelf: Shelf<Value> = shelves.get(db) ?? new LRUCache(bounds)
    shelves.set(db, shelf)
    const kept = shelf.get(key)
    if (kept) return kept
    const loading = load()
    shelf.set(key, loading)
    loading.catch(() => shelf.delete(key))
    return loading
  }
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
  const keep = keeping<Value>(name, WHOLE_RUNS)
  return (db, edition) => keep(db, keyOf(edition), () => load(db, edition))
}

/** The same for small values that depend on some arguments too, of which the `max` last used are kept. */
export function keptByArguments<Value, Rest extends unknown[]>(
  name: string,
  max: number,
  load: (db: Database, edition: Edition, ...rest: Rest) => Promise<Value>,
): (db: Database, edition: Edition, ...rest: Rest) => Promise<Value> {
  const keep = keeping<Value>(name, { max })
  return (db, edition, ...rest) =>
    keep(db, `${keyOf(edition)} ${JSON.stringify(rest)}`, () => load(db, edition, ...rest))
}
