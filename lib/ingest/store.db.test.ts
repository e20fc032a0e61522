import { describe, expect, it } from 'vitest'
import { bareListing } from '@/lib/protocols/listing'
import { bareTerms } from '@/lib/protocols/x402/listed-input'
import { freshDatabase } from '@/test/database'
import { nightOf } from '@/test/database-world'
import { storeListings } from './store'

const sighting = (feed) => ({ source: 'bazaar', feed, at: nightOf(0) })
const listingAt = (href, terms = null) => bareListing({ protocol: 'x402', url: new URL(href), terms })

describe('storing listings', () => {
  it('takes text that a reader failed to clean, and knows it again', async () => {
    const { db } = await freshDatabase()
    const dirty = ['a\0', 'a\ud800', 'a\udc00'].map((text) => ({
      ...listingAt('http://a.test/', { ...bareTerms('GET'), exampleQuery: text }),
      key: text,
      title: text,
    }))
    for (const _ of [1, 2]) await db.$transaction((tx) => storeListings(tx, sighting('feed'), dirty))
    expect(await db.listing.count({ where: { title: 'a\uFFFD' } })).toBe(3)
    expect(await db.listedEndpoint.count()).toBe(3)
  })

  it('lets two writers add the same endpoints at once, in either order', async () => {
    const { db } = await freshDatabase()
    const listings = Array.from({ length: 300 }, (_, index) => listingAt(`http://a.test/${index}`))
    await Promise.all([
      db.$transaction((tx) => storeListings(tx, sighting('one'), listings)),
      db.$transaction((tx) => storeListings(tx, sighting('other'), listings.toReversed())),
    ])
    expect([await db.endpoint.count(), await db.listedEndpoint.count()]).toEqual([300, 600])
  })
})
