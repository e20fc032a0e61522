import { expect, it } from 'vitest'
import { readRobotsTxt } from './robots-txt'

const forbids = (text, path) =>
  readRobotsTxt(text, 'AssayBot')(new URL(path, 'https://svc.example.com')) !== null

it.each([
  ['Disallow: /pa', '/paid', true],
  ['Disallow:', '/paid', false],
  ['Disallow: /PAID', '/paid', false],
  ['Disallow: /*d$', '/paid', true],
  ['Disallow: /*d$', '/paid?a=1', false],
  ['Disallow: /*?a=', '/paid?a=1', true],
  ['Allow: /paid\nDisallow: /', '/paid', false],
  ['Allow: /\nDisallow: /paid', '/paid', true],
  ['Disallow: /paid\nAllow: /paid', '/paid', false],
  ['  disallow : /paid # for now', '/paid', true],
  ['Disallow: /%7eann', '/~ann', true],
  ['Disallow: /paid', '/%70aid', true],
  ['Disallow: /a/b', '/a%2Fb', false],
  ['Disallow: /a%2A', '/ab', false],
  ['Disallow: /färja', '/f%c3%a4rja', true],
  ['Disallow: /a[1]|', '/a[1]|', true],
  ["Disallow: /?q='", "/?q='", true],
])('%j forbids %s: %s', (rules, path, expected) => {
  expect(forbids(`User-agent: *\n${rules}`, path)).toBe(expected)
})

it.each([
  ['User-agent: *\nDisallow: /\n\nUser-agent: assaybot/1.0\nDisallow:', false],
  ['User-agent: AssayBot\nDisallow: /other\n\nUser-agent: ASSAYBOT\nDisallow: /paid', true],
  ['User-agent: Assay\nUser-agent: AssayBot2\nDisallow: /', false],
  ['User-agent: AssayBot\nSitemap: /map.xml\nUser-agent: Other\nDisallow: /', true],
  ['User-agent: AssayBot\r\rDisallow: /\r', true],
  ['Disallow: /', false],
  ['<html><body>Not found</body></html>', false],
])('the groups of %j forbid us: %s', (text, expected) => {
  expect(forbids(text, '/paid')).toBe(expected)
})

it('quotes the deciding line as it was written', () => {
  const objectionTo = readRobotsTxt(
    '# Hello\r\nUser-agent: *\r\nDisallow: /\r\nDisallow: /%70aid',
    'AssayBot',
  )
  expect(objectionTo(new URL('https://svc.example.com/paid'))).toEqual({
    detail: 'line 4',
    excerpt: 'Disallow: /%70aid',
  })
})

it('stays away when matching would take too long, which a large ordinary file does not', () => {
  const ordinary = `User-agent: *\n${'Disallow: /catalogue/*/reviews?sort=\n'.repeat(5000)}`
  expect(forbids(ordinary, '/api/v1/ferries/timetable')).toBe(false)
  const crafted = `User-agent: *\n${`Disallow: /*${'a'.repeat(2000)}b\n`.repeat(250)}`
  expect(forbids(crafted, `/${'a'.repeat(2000)}`)).toBe(true)
})
