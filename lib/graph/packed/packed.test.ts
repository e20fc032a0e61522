import { expect, it } from 'vitest'
import { groupBy } from '@/lib/core/collections'
import { Groups } from './groups'
import { NONE, Numbering } from './numbering'
import { Pairs } from './pairs'
import { TransactionLists } from './transaction-lists'

const upTo = (length) => Array.from({ length }, (_, index) => index)

it('gives back every list of transactions, whatever its form and across pages', () => {
  const hash = (number) => `0x${number.toString(16).padStart(64, 'a')}`
  const odd = [[], [''], [hash(1).toUpperCase()], [hash(2), 'é "\ud800'], ['x'.repeat(300_000)]]
  const lists = [
    ...odd,
    ...upTo(3000).map((number) => upTo(number % 6).map((nth) => hash(number + nth))),
    ...odd,
  ]
  const packed = new TransactionLists()
  for (const list of lists) packed.push(list)
  expect(lists.map((_, index) => packed.at(index))).toEqual(lists)
})

it('numbers pairs as a map would, up to the most that it was made for', () => {
  const ends = upTo(1500).map((number) => [number % 31, number % 44])
  const [pairs, names] = [new Pairs(31 * 44), new Numbering()]
  expect(ends.map(([from, to]) => pairs.add(from, to))).toEqual(ends.map((pair) => names.add(pair.join())))
  expect([pairs.fromOf(40), pairs.toOf(40), pairs.find(9, 40), pairs.find(40, 9)]).toEqual([9, 40, 40, NONE])
  expect(new Pairs(0).find(NONE, NONE)).toBe(NONE)
})

it('groups numbers in order, and leaves out those with no key', () => {
  const keyOf = (number) => [3, NONE, 0, 3, 4][number % 5]
  const [groups, expected] = [new Groups(23, 5, keyOf), groupBy(upTo(23), keyOf)]
  expect(upTo(5).map((key) => groups.map(key, Number))).toEqual(upTo(5).map((key) => expected.get(key) ?? []))
  expect(groups.map(NONE, Number)).toEqual([])
})
