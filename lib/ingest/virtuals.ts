import type { Mode } from '@/lib/core/config'
import { digestOf } from '@/lib/core/digest'
import { dig } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { urlUnder } from '@/lib/protocols/addresses'
import { readVirtualsAgent } from '@/lib/protocols/virtuals/agent'
import { type Feed, feedId, readItem } from './feed'
import { endOf, type Progress } from './numbered-pages'

const PAGE_SIZE = 100
const PAGES_REMEMBERED = 20

interface Cursor extends Progress {
  page: number
  recentPages: string[]
}

function totalOf(document: unknown): number | null {
  const total = dig(document, 'meta', 'pagination', 'total')
  return typeof total === 'number' && Number.isSafeInteger(total) && total >= 0 ? total : null
}

/** The agents of Virtuals' Agent Commerce Protocol, from its open list. */
export function virtualsFeed(apiUrl: string, mode: Mode): Feed<Cursor> {
  const base = new URL(apiUrl)
  return {
    id: feedId('virtuals', base),
    source: 'virtuals',
    url: base,
    begin: () => ({
      isFull: true,
      cursor: { page: 1, covered: 0, total: null, totalMoved: false, recentPages: [] },
    }),

    async readPage(fetchJson, cursor) {
      const url = urlUnder(base, '/api/agents')
      url.searchParams.set('pagination[page]', String(cursor.page))
      url.searchParams.set('pagination[pageSize]', String(PAGE_SIZE))
      // Oldest first, so that an agent who joins while we read moves no other.
      url.searchParams.set('sort', 'id:asc')
      const document = await fetchJson(url)
      const rows = dig(document, 'data')
      if (!Array.isArray(rows)) throw new Halt('not_protocol', 'the page has no list of agents')

      const total = totalOf(document)
      // A list that claims to have shrunk to nothing halfway has failed, not ended.
      if (rows.length === 0)
        return {
          listings: [],
          deleted: [],
          next: { end: endOf({ ...cursor, total: cursor.total ?? total }, 'agents') },
        }

      const listings = rows.map((row) => readItem(row, (agent) => readVirtualsAgent(agent, mode)))
      const digest = digestOf(listings.map(({ key }) => key).join('\n'))
      if (cursor.recentPages.includes(digest)) {
        const problem = 'It ignores the page number, and repeats a page.'
        return { listings: [], deleted: [], next: { end: { isWhole: false, problem } } }
      }
      const next: Cursor = {
        page: cursor.page + 1,
        covered: cursor.covered + rows.length,
        total: total ?? cursor.total,
        totalMoved: cursor.totalMoved || (cursor.total !== null && cursor.total !== total),
        recentPages: [...cursor.recentPages, digest].slice(-PAGES_REMEMBERED),
      }
      const isLast = total !== null && next.covered >= total
      return { listings, deleted: [], next: isLast ? { end: endOf(next, 'agents') } : { cursor: next } }
    },
  }
}
