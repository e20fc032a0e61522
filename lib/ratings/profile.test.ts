import { describe, expect, it } from 'vitest'
import { descriptionOf, nameOf, resourceOf, searchTextOf } from './profile'

const listed = (title, verified, description = '') => ({
  href: 'https://shop.example/paid',
  observed: null,
  listings: [{ name: '', title, description, verified }],
})

describe("a service's profile", () => {
  it.each([
    ['the name that its verified listings agree on', [listed('Shop', true), listed('Scam', false)], 'Shop'],
    ["its host, not a stranger's word", [listed('Scam', false)], 'shop.example'],
    ['its host when its listings disagree', [listed('One', true), listed('Other', true)], 'shop.example'],
  ])('is headed by %s', (_, endpoints, name) => {
    expect(nameOf('shop.example', endpoints)).toBe(name)
  })

  it('names a tenant by its path', () => {
    expect(nameOf('mall.example~ann~tools', [])).toBe('ann/tools')
  })

  it("prefers a verified description to a stranger's", () => {
    const endpoints = [listed('', false, 'A scam'), listed('', true, 'A shop')]
    expect(descriptionOf(endpoints)).toBe('A shop')
  })

  it('bounds its search text without splitting a character', () => {
    const searchText = searchTextOf('ab', 'ab', [resourceOf(listed('', true, '😀'.repeat(9000)))])
    expect([searchText.length, searchText.isWellFormed()]).toEqual([8000, true])
  })
})
