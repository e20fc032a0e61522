import { expect, it } from 'vitest'
import { cleanText, formatPercent } from './text'

it('makes one printable line of anything', () => {
  expect(cleanText(' a\0b\n\x1b[31mc\u202ed\ud800 ', 50)).toBe('a b [31mc d\ufffd')
  expect(cleanText({ toString: () => 'x' }, 50)).toBe('')
})

it('marks a cut, and splits no character', () => {
  expect(cleanText('abcdef', 4)).toBe('abc…')
  expect(cleanText('ab😀cd', 4).isWellFormed()).toBe(true)
})

it('says 100% only of the whole', () => {
  expect([1, 0.9999, 2 / 3, 0].map(formatPercent)).toEqual(['100%', '99.9%', '66.7%', '0%'])
})
