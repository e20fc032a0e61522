import fc from 'fast-check'
import { expect, it } from 'vitest'
import { highest } from './highest'

it('takes what a full sort would, by each measure in turn and then by place', () => {
  const items = fc.array(fc.record({ worth: fc.nat(4), onTie: fc.nat(2) }), { maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(items, fc.integer({ min: 1, max: 30 }), (all, count) => {
      const sorted = [...all.keys()].sort(
        (one, other) => all[other].worth - all[one].worth || all[other].onTie - all[one].onTie,
      )
      const measures = [(place) => all[place].worth, (place) => all[place].onTie]
      expect(highest([...all.keys()].reverse(), count, ...measures).sort()).toEqual(
        sorted.slice(0, count).sort(),
      )
    }),
    { seed: 1 },
  )
})
