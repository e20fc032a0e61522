import { expect, it } from 'vitest'
import { isValidOrigin } from './origins'

it.each([
  ['https://assay.example', true, false],
  ['https://chat.example', true, false],
  ['http://localhost:6274', true, true],
  ['http://[::1]:6274', true, true],
  ['chrome-extension://abcdef', true, true],
  ['http://rebound.example:3000', false, false],
  ['http://localhost.rebound.example', false, false],
  ['null', false, false],
  ['', false, false],
])('takes the origin "%s" on a public site: %s, and on a local one: %s', (origin, onPublic, onLocal) => {
  expect(isValidOrigin(origin, 'https://assay.example')).toBe(onPublic)
  expect(isValidOrigin(origin, 'http://localhost:3000')).toBe(onLocal)
})
