import { expect, it } from 'vitest'
import { sameOwner, serviceIdOf } from './service-id'

it.each([
  ['https://API.example.com.:8443/@ann/tides', 'api.example.com'],
  ['https://server.smithery.ai/@ann/tides/mcp', 'server.smithery.ai~ann~tides'],
  ['https://server.smithery.ai./@ann/tides?key=1', 'server.smithery.ai~ann~tides'],
  ['https://server.smithery.ai/tides/mcp', 'server.smithery.ai~tides'],
  ['https://server.smithery.ai/@ann/tides/../../@bob/moon/mcp', 'server.smithery.ai~bob~moon'],
  ['https://server.smithery.ai/ann~tides/mcp', 'server.smithery.ai'],
  ['https://server.smithery.ai/.well-known/x402', 'server.smithery.ai'],
  ['https://server.smithery.ai/robots.txt', 'server.smithery.ai'],
])('%s belongs to the service %s', (url, id) => {
  expect(serviceIdOf(new URL(url))).toBe(id)
})

it.each([
  ['api.example.com', 'keys.example.com.', true],
  ['a.example.co.uk', 'example.co.uk', true],
  ['server.smithery.ai/@ann/tides/mcp', 'server.smithery.ai/@ann/tides/keys', true],
  ['example.co.uk', 'other.co.uk', false],
  ['example.com', 'example.com.other.org', false],
  ['ann.vercel.app', 'bob.vercel.app', false],
  ['ann.github.io', 'github.io', false],
  ['93.184.216.34', '1.1.216.34', false],
  ['server.smithery.ai/@ann/tides', 'server.smithery.ai/@bob/tides', false],
  ['smithery.ai', 'server.smithery.ai/@ann/tides', false],
])('%s and %s have one owner: %s', (one, other, expected) => {
  const [a, b] = [one, other].map((address) => new URL(`https://${address}`))
  expect([sameOwner(a, b), sameOwner(b, a)]).toEqual([expected, expected])
})
