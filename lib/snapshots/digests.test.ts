import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ListDigest, sectionEntry } from './digests'

function digestOf(rows) {
  const digest = new ListDigest()
  for (const row of rows) digest.add(row)
  return digest.finish('list')
}

describe('the digest of a list', () => {
  it("is that of the list's RFC 8785 form", () => {
    const name = fc.oneof(
      fc.constantFrom('10', '9', '-1', '__proto__', 'toJSON', '€', '😀', 'דּ', '\\ud'),
      fc.string(),
    )
    const row = fc.dictionary(name, fc.oneof(fc.jsonValue(), fc.dictionary(name, fc.jsonValue())))
    fc.assert(
      fc.property(fc.array(row, { maxLength: 3 }), (rows) => {
        expect(digestOf(rows)).toEqual(sectionEntry('list', rows))
      }),
      { seed: 9, numRuns: 200 },
    )
  })

  it('spells a time, and leaves out what is undefined', () => {
    expect(digestOf([{ b: new Date(0), a: undefined }])).toEqual(
      digestOf([{ b: '1970-01-01T00:00:00.000Z' }]),
    )
  })

  it.each(['{"a":[1e999]}', '{"a":"\\ud800"}', '{"\\udc00":1}'])(
    'refuses %s, which has no such form',
    (text) => {
      expect(() => digestOf([JSON.parse(text)])).toThrow()
    },
  )
})
