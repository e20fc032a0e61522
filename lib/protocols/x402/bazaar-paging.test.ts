import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { SEEDED } from '@/test/arbitraries'
import { nextOffset, readBazaarPage } from './bazaar-paging'

const page = (count, paging) => ({
  items: Array(count).fill({}),
  limit: null,
  offset: null,
  total: null,
  ...paging,
})

describe('reading a Bazaar page', () => {
  it.each([
    ['a pagination object', { items: [1], pagination: { limit: 5, offset: 0, total: 9 } }],
    ['numbers as text', { items: [1], pagination: { limit: '5', offset: '0', total: '9' } }],
    ['paging beside a list of resources', { resources: [1], limit: 5, offset: 0, total: 9 }],
  ])('understands %s', (_, document) => {
    expect(readBazaarPage(document)).toEqual({ items: [1], limit: 5, offset: 0, total: 9 })
  })

  it.each([-1, 1.5, 'many', '', null, {}, 1e300, 1])(
    'does not believe a total of %j for two items',
    (total) => {
      expect(readBazaarPage({ items: [1, 2], pagination: { total } }).total).toBeNull()
    },
  )

  it.each([null, 'text', {}, { items: {} }, { error: 'down' }])('finds no page in %j', (document) => {
    expect(readBazaarPage(document)).toBeNull()
  })
})

describe('the next offset', () => {
  it('goes on at 100 and 200 when a limit of 104 is rounded to 100', () => {
    const next = (offset, count) => nextOffset(offset, page(count, { limit: 100, offset, total: 250 }))
    expect([next(0, 100), next(100, 100), next(200, 50)]).toEqual([100, 200, null])
  })

  it('follows the items of a short page, not its limit', () => {
    expect(nextOffset(0, page(40, { limit: 100, offset: 0, total: 250 }))).toBe(40)
  })

  it('steps over an empty page in the middle', () => {
    expect(nextOffset(100, page(0, { limit: 100, offset: 100, total: 250 }))).toBe(200)
  })

  it('ends only at an empty page when there is no total', () => {
    expect([nextOffset(0, page(3)), nextOffset(3, page(0))]).toEqual([3, null])
  })

  it('always advances or ends', () => {
    const count = fc.option(fc.nat(400))
    const paging = fc.record({ limit: count, offset: count, total: count })
    fc.assert(
      fc.property(fc.nat(400), fc.nat(120), paging, (asked, items, said) => {
        expect(nextOffset(asked, page(items, said)) ?? Infinity).toBeGreaterThan(asked)
      }),
      SEEDED,
    )
  })
})
