import { expect, it } from 'vitest'
import { readRegistryEntry, registryStatus } from './registry-entry'

const read = (server) =>
  readRegistryEntry({ server: { name: 'com.example/tides', description: 'Tides', ...server } }, 'live')
const official = (meta) => ({ _meta: { 'io.modelcontextprotocol.registry/official': meta } })

it.each([{ default: 'eu' }, { choices: ['eu', 'us'] }, { value: 'eu', default: 'us' }])(
  'fills a URL’s variable from %j',
  (region) => {
    const { endpoints } = read({
      remotes: [{ url: 'https://{region}.example.com/mcp', variables: { region } }],
    })
    expect(endpoints.map(({ url }) => url.href)).toEqual(['https://eu.example.com/mcp'])
  },
)

it.each([
  [{ packages: [{}] }, 'packages_only'],
  [{}, 'no_url'],
  [{ remotes: [{ url: 'https://example.com/{key}/mcp' }] }, 'unfilled_template'],
  [{ remotes: [{ url: 'http://localhost:8000/mcp' }] }, 'private_host'],
])('has nothing to probe in %j', (server, skipReason) => {
  expect(read(server)).toMatchObject({ key: 'com.example/tides', skipReason, endpoints: [] })
})

it('keeps each usable remote once, and warns of the rest', () => {
  const remotes = ['https://example.com/mcp', 'https://EXAMPLE.com/mcp', 'soon'].map((url) => ({ url }))
  expect(read({ remotes })).toMatchObject({
    skipReason: null,
    warnings: ['unusable_remote'],
    endpoints: [{}],
  })
})

it.each([
  ['com.example/tides', 'mcp.example.com', true],
  ['com.example/tides', 'notexample.com', false],
  ['io.github.ann/tides', 'example.com', false],
  ['com/tides', 'example.com', false],
])('the name %s vouches for %s: %s', (name, host, verified) => {
  expect(read({ name, remotes: [{ url: `https://${host}/mcp` }] }).endpoints[0].verified).toBe(verified)
})

it.each([
  [{ status: 'deprecated', isLatest: true }, 'current'],
  [{ status: 'deleted', isLatest: true }, 'deleted'],
  [{ status: 'deleted', isLatest: false }, 'superseded'],
])('a row marked %j is %s', (meta, status) => {
  expect(registryStatus(official(meta))).toBe(status)
})
