import type { Config } from '@/lib/core/config'
import { dig } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { urlUnder } from '@/lib/protocols/addresses'
import { isWithdrawn, MASUMI_STATUSES, readMasumiEntry } from '@/lib/protocols/masumi/entry'
import { type Feed, type FeedPage, type FetchJson, feedId, readItem } from './feed'
import { readWithManifests } from './masumi-manifests'

const KEY_SETTING = 'ASSAY_MASUMI_KEY'
const PAGE_SIZE = 50
const CURSORS_REMEMBERED = 20
// The registry takes no longer cursor.
const ENTRY_ID = /^\P{C}{1,50}$/u

interface Cursor {
  /** The last ids of the latest pages. The next page begins with the last of them. */
  lastIds: string[]
}

async function fetchEntries(
  fetchJson: FetchJson,
  base: URL,
  token: string,
  cursorId?: string,
): Promise<unknown[]> {
  const url = urlUnder(base, '/api/v1/registry-entry')
  const document = await fetchJson(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', token },
    body: JSON.stringify({
      network: 'Mainnet',
      limit: PAGE_SIZE,
      cursorId,
      filter: { status: MASUMI_STATUSES },
    }),
  }).catch((error: unknown) => {
    const isRefused = error instanceof Halt && ['HTTP 401', 'HTTP 403'].includes(error.detail)
    throw isRefused ? new Halt('auth', `it refused the key in ${KEY_SETTING} (${error.detail})`) : error
  })
  const entries = dig(document, 'data', 'entries')
  if (!Array.isArray(entries)) throw new Halt('not_protocol', 'the page has no list of entries')
  return entries
}

/** The cursor is inclusive, so the last page holds nothing but the entry that it was asked to begin with. */
function nextAfter({ lastIds }: Cursor, entries: unknown[]): FeedPage<Cursor>['next'] {
  const ids = entries.map((entry) => dig(entry, 'id'))
  const cursorId = lastIds.at(-1)
  if (ids.length === 0 && cursorId !== undefined)
    return { end: { isWhole: false, problem: 'It lost the entry that its cursor names.' } }
  if (ids.length === 0) return { end: { isWhole: true, isSteady: false } }
  if (cursorId !== undefined && ids.every((id) => id === cursorId))
    return { end: { isWhole: true, isSteady: true } }

  const lastId = ids.filter((id) => typeof id === 'string').findLast((id) => ENTRY_ID.test(id))
  if (lastId === undefined || lastIds.includes(lastId))
    return { end: { isWhole: false, problem: 'Its cursor does not advance.' } }
  return { cursor: { lastIds: [...lastIds, lastId].slice(-CURSORS_REMEMBERED) } }
}

/** The agents that are registered with Masumi on Cardano's main network. */
export function masumiFeed({ masumiUrl, masumiKey, mode }: Config): Feed<Cursor> {
  const base = new URL(masumiUrl)
  const feed = feedId('masumi', base)
  return {
    id: feed,
    source: 'masumi',
    url: base,
    missingKey: masumiKey ? undefined : KEY_SETTING,
    begin: () => ({ isFull: true, cursor: { lastIds: [] } }),

    async readPage(fetchJson, cursor, context) {
      const cursorId = cursor.lastIds.at(-1)
      const entries = await fetchEntries(fetchJson, base, masumiKey ?? '', cursorId)
      const fresh = entries.filter((entry) => cursorId === undefined || dig(entry, 'id') !== cursorId)
      const read = await readWithManifests(
        context,
        fresh.filter((entry) => !isWithdrawn(entry)),
      )

      // An entry whose manifest is out of reach keeps the routes that it had, so that their outage is measured.
      const incomplete = read.filter(({ isIncomplete }) => isIncomplete).map(({ listing }) => listing.key)
      const where = { feed, key: { in: incomplete }, delistedAt: null, skipReason: null }
      const kept = (await context.db.listing.findMany({ where, select: { key: true } })).map(({ key }) => key)
      return {
        listings: read.map(({ listing }) => listing).filter(({ key }) => !kept.includes(key)),
        deleted: fresh
          .filter(isWithdrawn)
          .map((item) => readItem(item, (entry) => readMasumiEntry(entry, mode)).key),
        next: nextAfter(cursor, entries),
        async store(db) {
          await db.listing.updateMany({ where, data: { lastSeenAt: context.run.asOf, missedSweeps: 0 } })
        },
      }
    },
  }
}
