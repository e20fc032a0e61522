import type { Mode } from '@/lib/core/config'
import { digestOf } from '@/lib/core/digest'
import { Halt } from '@/lib/core/verdicts'
import { urlUnder } from '@/lib/protocols/addresses'
import { readBazaarItem } from '@/lib/protocols/x402/bazaar-item'
import { BAZAAR_PAGE_SIZE, nextOffset, readBazaarPage } from '@/lib/protocols/x402/bazaar-paging'
import { type Feed, feedId, readItem } from './feed'
import { endOf, type Progress } from './numbered-pages'

interface Cursor extends Progress {
  offset: number
  coveredTo: number
  lastPage: string
  repeats: number
}

/** One facilitator's list of paid resources. */
export function bazaarFeed(facilitatorUrl: string, mode: Mode): Feed<Cursor> {
  const base = new URL(facilitatorUrl)
  return {
    id: feedId('bazaar', base),
    source: 'bazaar',
    url: base,
    begin: () => ({
      isFull: true,
      cursor: {
        offset: 0,
        covered: 0,
        coveredTo: 0,
        total: null,
        totalMoved: false,
        lastPage: '',
        repeats: 0,
      },
    }),

    async readPage(fetchJson, cursor) {
      const url = urlUnder(base, '/discovery/resources')
      url.searchParams.set('limit', String(BAZAAR_PAGE_SIZE))
      url.searchParams.set('offset', String(cursor.offset))
      const page = readBazaarPage(await fetchJson(url))
      if (!page) throw new Halt('not_protocol', 'the page has no list of items')

      const listings = page.items.map((item) => readItem(item, (object) => readBazaarItem(object, mode)))
      const lastPage = digestOf(listings.map(({ key }) => key).join('\n'))
      const start = Math.min(page.offset ?? cursor.offset, cursor.offset)
      // Once is no proof: a facilitator that rounds offsets down repeats a page when we ask for an overlap.
      const repeats = lastPage === cursor.lastPage ? cursor.repeats + 1 : 0
      const isStuck = repeats > 1 || (repeats === 1 && start === cursor.offset)
      if (isStuck && listings.length > 0) {
        return {
          listings: [],
          deleted: [],
          next: { end: { isWhole: false, problem: 'It ignores the offset, and repeats one page.' } },
        }
      }

      const coveredTo = Math.max(cursor.coveredTo, start + listings.length)
      const offset = nextOffset(cursor.offset, page)
      const next: Cursor = {
        offset: offset ?? cursor.offset,
        covered: cursor.covered + Math.max(0, coveredTo - Math.max(start, cursor.coveredTo)),
        coveredTo,
        // A list that claims to have shrunk to nothing halfway has failed, not ended.
        total: listings.length === 0 ? (cursor.total ?? page.total) : page.total,
        totalMoved: cursor.totalMoved || (cursor.total !== null && cursor.total !== page.total),
        lastPage,
        repeats,
      }
      return {
        listings,
        deleted: [],
        next: offset === null || isStuck ? { end: endOf(next, 'items') } : { cursor: next },
      }
    },
  }
}
