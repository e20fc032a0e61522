import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Tally } from './tally'

it("takes the highest, and what is past an owner's first, as a full sort would, however it was last used", () => {
  const tally = new Tally()
  const documents = fc.array(fc.record({ value: fc.nat(3), owner: fc.nat(2) }), {
    minLength: 3,
    maxLength: 30,
  })
  fc.assert(
    fc.property(documents, fc.integer({ min: 1, max: 6 }), (all, count) => {
      tally.reset(all.length)
      for (const [place, { value }] of [...all.entries()].reverse())
        tally.set(place, tally.get(place) + value)
      const sorted = [...all.keys()].sort((one, other) => all[other].value - all[one].value)
      const later = [0, 1, 2].flatMap((owner) => sorted.filter((at) => all[at].owner === owner).slice(count))

      expect(tally.highest(count).toSorted()).toEqual(sorted.slice(0, count).sort())
      const owners = Uint32Array.from(all, ({ owner }) => owner)
      expect(tally.beyondFirst(count, owners).sort()).toEqual(later.sort())
    }),
    { seed: 1 },
  )
})
