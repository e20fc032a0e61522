import type { Answer, Asked, Site } from '../database-world'

const HUGE = `{"items":[${' '.repeat(33 * 1024 * 1024)}]}`
const JUNK = [null, 7, 'text', [], {}, { id: {}, server: 7, resource: false, accepts: 'none' }, { id: '\0' }]

/** Every source finds its list here, under whatever name it looks for. A node finds its result. */
function listing(rows: unknown[], more: object = {}): Site {
  return ({ url }: Asked): Answer => {
    if (url.host.endsWith('.rpc.test')) return { json: { jsonrpc: '2.0', id: 1, result: rows } }
    const data = url.host.includes('virtuals') ? rows : { entries: rows, meches: rows }
    return { json: { items: rows, servers: rows, services: rows, data, ...more } }
  }
}

const pagesOf: Record<string, number> = {}

/** What a source may answer in place of its data. */
export const GARBAGE: Record<string, Site> = {
  HTML: () => ({
    headers: { 'content-type': 'text/html' },
    text: '<!doctype html><h1>Sign in to the Wi-Fi</h1>',
  }),
  'truncated JSON': () => ({ text: '{"jsonrpc":"2.0","id":1,"result":[],"items":[{"resource":"http://sh' }),
  'wrong shapes': (asked) =>
    listing(JUNK, { pagination: { total: JUNK.length }, meta: { pagination: { total: JUNK.length } } })(
      asked,
    ),
  'empty lists': listing([]),
  // Always one more page, and never the same twice running.
  'endless cursors': (asked) => {
    const turn = (pagesOf[asked.url.host] ?? 0) + 1
    pagesOf[asked.url.host] = turn
    return listing([{ id: String(turn % 30) }], {
      metadata: { nextCursor: String(turn) },
      pagination: { total: 1e9 },
    })(asked)
  },
  'huge bodies': () => ({ text: HUGE }),
}
