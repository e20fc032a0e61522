// Anyone can make the bureau look a host up, so lookups are shared, remembered and bounded.

import { Refusal } from '@/lib/core/errors'
import { perProcess } from '@/lib/core/per-process'
import { MINUTE_MS } from '@/lib/core/time'
import type { HttpClient } from '@/lib/net/client'
import { ownerOf } from '@/lib/protocols/service-id'
import type { Bureau } from './bureau'
import { type Reading, readPublishedKeys } from './published-keys'

export const LOOKUPS = {
  hitMs: 5 * MINUTE_MS,
  /** Short, so that whoever has just published a key is not kept waiting. */
  missMs: 10_000,
  hostsKept: 5000,
  atOnce: 100,
  atOncePerAnchor: 8,
  /** Hosts of one anchor that were found to publish no key, within a minute. */
  fruitlessPerAnchor: 20,
} as const

interface Lookup {
  anchor: string
  at: number
  readings: Reading[]
}

interface Lookups {
  /** By host, the oldest first. */
  done: Map<string, Lookup>
  underWay: Map<string, { anchor: string; readings: Promise<Reading[]> }>
}

const byClient = perProcess('key lookups', () => new WeakMap<HttpClient, Lookups>())

function lookupsOf(http: HttpClient): Lookups {
  const lookups = byClient.get(http) ?? { done: new Map(), underWay: new Map() }
  byClient.set(http, lookups)
  return lookups
}

const isFruitless = ({ readings }: Lookup): boolean => readings.every(({ keys }) => keys.length === 0)

export function tooManyLookups(retryAfter: number): Refusal {
  const message = `The bureau is looking up too many keys. Try again in ${retryAfter} s.`
  return new Refusal(429, 'too_many_lookups', message, { retryAfter })
}

function requireRoom({ done, underWay }: Lookups, host: string, now: number): void {
  if (underWay.size >= LOOKUPS.atOnce) throw tooManyLookups(5)
  const [anchor, last] = [ownerOf(host), done.get(host)]
  // Otherwise a stranger could shut a real host out by asking about made-up ones beside it.
  if (host === anchor || (last && !isFruitless(last))) return
  const busy = [...underWay.values()].filter((lookup) => lookup.anchor === anchor)
  if (busy.length >= LOOKUPS.atOncePerAnchor) throw tooManyLookups(5)
  const wasted = [...done.values()].filter(
    (lookup) => lookup.anchor === anchor && now - lookup.at < MINUTE_MS && isFruitless(lookup),
  )
  if (wasted.length >= LOOKUPS.fruitlessPerAnchor) throw tooManyLookups(60)
}

async function lookUp(bureau: Bureau, { done, underWay }: Lookups, host: string): Promise<Reading[]> {
  const readings = await readPublishedKeys(bureau, host).finally(() => underWay.delete(host))
  done.delete(host)
  done.set(host, { anchor: ownerOf(host), at: bureau.now().getTime(), readings })
  const [oldest] = done.keys()
  if (oldest && done.size > LOOKUPS.hostsKept) done.delete(oldest)
  return readings
}

/** What a host publishes, recently enough to judge this key by. */
export async function lookUpKeys(bureau: Bureau, host: string, key: string): Promise<Reading[]> {
  const [lookups, now] = [lookupsOf(bureau.http), bureau.now().getTime()]
  const last = lookups.done.get(host)
  const isHit = last?.readings.some(({ keys }) => keys.includes(key))
  if (last && Math.abs(now - last.at) < (isHit ? LOOKUPS.hitMs : LOOKUPS.missMs)) return last.readings

  const begun = lookups.underWay.get(host)
  if (begun) return begun.readings
  requireRoom(lookups, host, now)
  const readings = lookUp(bureau, lookups, host)
  lookups.underWay.set(host, { anchor: ownerOf(host), readings })
  return readings
}
