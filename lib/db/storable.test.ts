import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { storableJson } from './storable'

describe('storable JSON', () => {
  it('replaces NULs and lone surrogates, in keys as in values', () => {
    expect(JSON.parse(storableJson({ 'a\0': ['\ud800 \udfff 😀'] }))).toEqual({
      'a\uFFFD': ['\uFFFD \uFFFD 😀'],
    })
  })

  it('changes nothing else, not even text that spells an escape', () => {
    const unit = fc.constantFrom('\\', 'u0000', 'ud800', '\0', '\ud83d', '\ude00', '\u0001', '"')
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(JSON.parse(storableJson(text))).toBe(text.toWellFormed().replaceAll('\0', '\uFFFD'))
      }),
    )
  })
})
