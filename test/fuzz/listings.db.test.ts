import fc from 'fast-check'
import { expect } from 'vitest'
import { storeListings } from '@/lib/ingest/store'
import { freshDatabase } from '../database'
import { entriesOf, listingOf, SOURCE_NAMES } from './entries'
import { fuzz } from './fuzz'

const { db } = await freshDatabase()
const pages = fc.array(fc.oneof(...SOURCE_NAMES.map(entriesOf)), { minLength: 20, maxLength: 20 })
let feeds = 0

fuzz(
  'PostgreSQL takes every listing, and gives it back whole',
  { cases: pages, share: 0.05 },
  async (page) => {
    const listings = page.map(listingOf).map((one, at) => ({ ...one, key: `${at} ${one.key}` }))
    const feed = `feed ${feeds++}`
    await db.$transaction((tx) => storeListings(tx, { source: 'bazaar', feed, at: new Date(0) }, listings))
    const stored = await db.$queryRaw`
    SELECT name, title, description, (
      SELECT coalesce(jsonb_agg(jsonb_build_array(href, terms)), '[]')
      FROM listed_endpoints JOIN endpoints ON endpoints.id = endpoint_id WHERE listing_id = listings.id) AS routes
    FROM listings WHERE feed = ${feed} ORDER BY id`
    expect(stored).toEqual(
      listings.map(({ name, title, description, endpoints }) => {
        const routes = expect.arrayContaining(endpoints.map(({ url, terms }) => [url.href, terms]))
        return { name, title, description, routes }
      }),
    )
  },
)
