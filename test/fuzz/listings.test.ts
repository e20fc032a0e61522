import { expect } from 'vitest'
import { parseJson } from '@/lib/core/json'
import { hostOf } from '@/lib/protocols/service-id'
import { nextOffset, readBazaarPage } from '@/lib/protocols/x402/bazaar-paging'
import { fillRoute } from '@/lib/protocols/x402/listed-input'
import { readManifest } from '@/lib/protocols/x402/manifest'
import { entriesOf, listingOf, SOURCE_NAMES } from './entries'
import { fuzz } from './fuzz'
import { mutatedBody } from './mutate-json'
import { expectShape, listing, webUrl } from './shapes'

const routeOf = ({ origin, pathname }) => [origin, pathname.split('/').length]

for (const source of SOURCE_NAMES)
  fuzz(
    `an entry of ${source} makes a sound listing, whose example keeps to its route`,
    { cases: entriesOf(source), reaches: [0, 1] },
    (entry) => {
      const read = listingOf(entry)
      expectShape(listing, read)
      for (const { url, terms } of read.endpoints) {
        const filled = fillRoute(url, terms?.pathParams ?? '').url
        expectShape(webUrl, filled)
        expect(routeOf(filled)).toEqual(routeOf(url))
      }
      return read.endpoints.length
    },
  )

const MANIFEST_URL = new URL('https://svc.example.com/.well-known/x402')
const MANIFEST = {
  resources: ['https://svc.example.com/a', 'POST /b'],
  endpoints: [{ path: '/c', method: 'GET', description: 'Fares', type: 'mcp' }],
}

fuzz(
  'a manifest lists only its own host, and each route once',
  { cases: mutatedBody([MANIFEST], ['/', '\\', '@', '.evil.com']), reaches: [0, 2, 3] },
  (body) => {
    const listings = readManifest(parseJson(body), MANIFEST_URL)
    for (const one of listings) {
      expectShape(listing, one)
      expect(hostOf(one.endpoints[0].url)).toBe(MANIFEST_URL.hostname)
    }
    expect(new Set(listings.map(({ key }) => key)).size).toBe(listings.length)
    return listings.length
  },
)

fuzz(
  "a Bazaar's page leads forward or to the end",
  {
    cases: mutatedBody([{ items: [{}, {}], pagination: { limit: 2, offset: '10', total: 50 } }]),
    reaches: [12, null],
  },
  (body) => {
    const page = readBazaarPage(parseJson(body))
    const next = page && nextOffset(10, page)
    if (next !== null) expect(Number.isInteger(next) && next > 10).toBe(true)
    return next
  },
)
