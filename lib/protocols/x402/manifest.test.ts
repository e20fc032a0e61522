import { expect, it } from 'vitest'
import { MAX_MANIFEST_ROUTES, readManifest } from './manifest'

const routesIn = (resources, origin = 'https://svc.test') =>
  readManifest({ version: 1, resources }, new URL('/.well-known/x402', origin))
    .flatMap(({ endpoints }) => endpoints)
    .map(({ protocol, url, terms }) => [protocol, url.pathname, terms?.method])

it('reads every form of entry, each route once', () => {
  const entries = [
    'https://svc.test/a',
    '/a',
    'POST /b',
    { url: '/c', method: 'get' },
    { url: '/mcp', type: 'mcp' },
  ]
  expect(routesIn(entries)).toEqual([
    ['x402', '/a', null],
    ['x402', '/b', 'POST'],
    ['x402', '/c', 'GET'],
    ['mcp', '/mcp', undefined],
  ])
})

it('lets a host speak only for itself', () => {
  expect(
    routesIn(['https://other.test/a', '//other.test/a', '/\\other.test/a', 'some words', 7, null]),
  ).toEqual([])
  expect(routesIn(['/@ann/tides/paid'], 'https://shared.hosting.test')).toEqual([])
})

it('stops at its limit', () => {
  const entries = Array.from({ length: MAX_MANIFEST_ROUTES + 1 }, (_, index) => `/${index}`)
  expect(routesIn(entries)).toHaveLength(MAX_MANIFEST_ROUTES)
})
