import type { Mode } from '@/lib/core/config'
import { digestOf } from '@/lib/core/digest'
import { dig } from '@/lib/core/json'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import { urlUnder } from '@/lib/protocols/addresses'
import type { Listing } from '@/lib/protocols/listing'
import { readRegistryEntry, registryStatus } from '@/lib/protocols/mcp/registry-entry'
import { type Feed, feedId, readItem } from './feed'

// Deleting a server's newest version can make an older one current without touching its date.
// Half a day short of a week, since runs start a few seconds early or late.
const FULL_SWEEP_EVERY_MS = 6.5 * DAY_MS
// For clocks that differ, and for writes that commit late.
const OVERLAP_MS = HOUR_MS
const CURSORS_REMEMBERED = 20

interface Cursor {
  updatedSince: string | null
  token: string | null
  recentTokens: string[]
}

/** The official MCP registry: its changes each night, and all of it each week. */
export function mcpRegistryFeed(registryUrl: string, mode: Mode): Feed<Cursor> {
  const base = new URL(registryUrl)
  return {
    id: feedId('mcp-registry', base),
    source: 'mcp-registry',
    url: base,
    begin({ lastWhole, lastFull }, asOf) {
      const isFull = !lastWhole || !lastFull || asOf.getTime() - lastFull.getTime() >= FULL_SWEEP_EVERY_MS
      const updatedSince = isFull ? null : new Date(lastWhole.getTime() - OVERLAP_MS).toISOString()
      return { isFull, cursor: { updatedSince, token: null, recentTokens: [] } }
    },

    async readPage(fetchJson, cursor) {
      const url = urlUnder(base, '/v0.1/servers')
      url.searchParams.set('limit', '100')
      url.searchParams.set('version', 'latest')
      if (cursor.updatedSince) url.searchParams.set('updated_since', cursor.updatedSince)
      if (cursor.token) url.searchParams.set('cursor', cursor.token)
      const document = await fetchJson(url)
      const rows = dig(document, 'servers')
      if (!Array.isArray(rows)) throw new Halt('not_protocol', 'the page has no list of servers')

      const read = (status: string): Listing[] =>
        rows
          .filter((row) => registryStatus(row) === status)
          .map((row) => readItem(row, (entry) => readRegistryEntry(entry, mode)))
      const page = { listings: read('current'), deleted: read('deleted').map(({ key }) => key) }

      const token = dig(document, 'metadata', 'nextCursor')
      if (token == null || token === '') return { ...page, next: { end: { isWhole: true, isSteady: true } } }
      if (
        typeof token !== 'string' ||
        !/^\P{C}{1,1000}$/u.test(token) ||
        cursor.recentTokens.includes(digestOf(token))
      ) {
        return { ...page, next: { end: { isWhole: false, problem: 'Its cursor does not advance.' } } }
      }
      const recentTokens = [...cursor.recentTokens, digestOf(token)].slice(-CURSORS_REMEMBERED)
      return { ...page, next: { cursor: { ...cursor, token, recentTokens } } }
    },
  }
}
