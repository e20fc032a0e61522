import { setTimeout as sleep } from 'node:timers/promises'
import type { Config, SourceName } from '@/lib/core/config'
import { digestOf } from '@/lib/core/digest'
import { isObject, type JsonObject, parseJson } from '@/lib/core/json'
import type { Run } from '@/lib/core/run'
import { Halt } from '@/lib/core/verdicts'
import type { Database, Queries } from '@/lib/db/client'
import type { HttpClient, HttpRequest } from '@/lib/net/client'
import { type Listing, unreadableListing } from '@/lib/protocols/listing'

const MAX_PAGE_BYTES = 32 * 1024 * 1024
const RETRY_DELAYS_MS = [300, 1500]
const LONGEST_RETRY_AFTER_MS = 60_000

/** How a sweep ended. Only a `whole` one may delist, and only a steady one at once. */
export type SweepEnd = WholeSweep | { isWhole: false; problem: string }

export interface WholeSweep {
  isWhole: true
  isSteady: boolean
  /** How many listings the feed says that it holds, if it says. */
  total?: number
}

export interface FeedPage<Cursor> {
  listings: Listing[]
  /** Keys that the source itself marks as deleted. */
  deleted: string[]
  next: { cursor: Cursor } | { end: SweepEnd }
  /** Writes whatever else the page held, in the transaction that commits its cursor. */
  store?(db: Queries): Promise<void>
}

export interface FeedContext {
  config: Config
  db: Database
  http: HttpClient
  /** Tells a stranger's dead host from our own outage. */
  network: { isUp(): Promise<boolean> }
  signal: AbortSignal
}

export type PageRequest = Pick<HttpRequest, 'method' | 'headers' | 'body'>
export type FetchJson = (url: URL, request?: PageRequest) => Promise<unknown>

/** When earlier sweeps of a feed last reached the end. */
export interface FeedHistory {
  lastWhole: Date | null
  lastFull: Date | null
}

/** One list of services, read a page at a time. The cursor is stored between pages, so it must be JSON. */
export interface Feed<Cursor = unknown> {
  id: string
  source: SourceName
  url: URL
  /** The setting that holds a key which the feed needs, when it is not set. The feed is then not read. */
  missingKey?: string
  /** Its pages are ours, cut from a chain's state. Any other feed's source says when it ends, and may never. */
  isCounted?: true
  begin(history: FeedHistory, asOf: Date): { cursor: Cursor; isFull: boolean }
  readPage(
    fetchJson: FetchJson,
    cursor: Cursor,
    context: FeedContext & { run: Run },
  ): Promise<FeedPage<Cursor>>
}

export function feedId(source: SourceName, url: URL): string {
  return `${source}:${url.host}${url.pathname.replace(/\/$/, '')}`
}

/** Reads one item so that no item, however malformed, can spoil its page. */
export function readItem(item: unknown, read: (item: JsonObject) => Listing): Listing {
  try {
    const listing = isObject(item) ? read(item) : unreadableListing('')
    return listing.key === '' ? { ...listing, key: digestOf(JSON.stringify(item) ?? '') } : listing
  } catch {
    return unreadableListing('unreadable')
  }
}

async function fetchOnce(http: HttpClient, request: HttpRequest): Promise<unknown> {
  const reply = await http.send({
    ...request,
    headers: { accept: 'application/json', ...request.headers },
    trustedOrigin: request.url.origin,
  })
  if (!reply.ok) {
    await reply.skim()

    const reason =
      reply.status === 429 ? 'rate_limited' : reply.status >= 500 ? 'server_error' : 'not_protocol'
    throw new Halt(reason, `HTTP ${reply.status}`, reply.retryAfterSeconds)
  }
  const document = parseJson(await reply.text(MAX_PAGE_BYTES))
  if (document === undefined) throw new Halt('not_protocol', 'the page is not JSON')
  return document
}

/** A page of an operator's feed. One lost page costs a whole sweep, so it gets three tries. */
export async function fetchPage(
  http: HttpClient,
  request: HttpRequest,
  signal: AbortSignal,
): Promise<unknown> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await fetchOnce(http, request)
    } catch (error) {
      const waitMs =
        error instanceof Halt && error.reason !== 'too_large'
          ? Math.max(delayMs, 1000 * (error.retryAfterSeconds ?? 0))
          : Infinity
      if (waitMs > LONGEST_RETRY_AFTER_MS) throw error
      await sleep(waitMs, null, { signal }).catch(() => signal.throwIfAborted())
    }
  }
  return fetchOnce(http, request)
}
