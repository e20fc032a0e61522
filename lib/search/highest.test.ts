import fc from 'fast-check'
import { expect, it } from 'vitest'
import { highest } from './highest'

it('takes what a full sort would, and settles ties as it is told', () => {
  const items = fc.array(fc.record({ worth: fc.nat(4), rank: fc.nat(2) }), { maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(items, fc.integer({ min: 1, max: 30 }), (all, count) => {
      const places = [...all.keys()]
      const sorted = places.toSorted(
        (one, other) => all[other].worth - all[one].worth || all[one].rank - all[other].rank,
      )
      const worths = Float64Array.from(all, ({ worth }) => worth)
      const taken = highest(places, worths, count, (place) => all[place].rank * all.length + place)
      expect(taken.sort()).toEqual(sorted.slice(0, count).sort())
    }),
    { seed: 1 },
  )
})
