import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { agentListing, claimedServices } from './agent-listing'
import { FEEDBACK_LIMITS, indexesToRead, tallyFeedback } from './feedback'
import { agentsNamedIn } from './proof'
import { readRegistration } from './registration'

const MCP = 'https://a.example/mcp'
const listingOf = (document) =>
  agentListing(
    { agentId: 7, file: readRegistration(document), isFetchable: true, provenServices: [] },
    'live',
  )
const endpointsOf = (document) =>
  listingOf(document).endpoints.map(({ protocol, url }) => `${protocol} ${url}`)

describe('a registration file', () => {
  it('with legacy keys is listed with a warning, and its template is marked and not probed', () => {
    const file = {
      type: 'Agent',
      endpoints: [
        { name: 'mcp', url: MCP },
        { name: 'A2A', endpoint: 'https://a.example/{agentId}/card' },
      ],
    }
    expect(endpointsOf(file)).toEqual([`mcp ${MCP}`])
    expect(listingOf(file)).toMatchObject({
      key: '7',
      warnings: ['template_remote', 'nonstandard_file', 'no_description'],
    })
  })

  it.each([
    { Services: [null, 'llm', { Name: ' Mcp server', Endpoint: ` ${MCP}` }] },
    { services: [{ id: 'mcp', serviceEndpoint: MCP }], endpoints: [{ type: 'MCP', uri: MCP }] },
    { endpoints: { mcp: MCP, 'npm-mcp': 'https://b.example/package' } },
    {
      services: [
        ...Array.from({ length: 99 }, (_, page) => `${MCP}/${page}`),
        { name: 'MCP', endpoint: MCP },
      ],
    },
  ])('is read in dialect %#', (file) => {
    expect(endpointsOf(file)).toEqual([`mcp ${MCP}`])
  })

  it.each([
    ['inactive', { active: 'False', services: [{ name: 'MCP', endpoint: MCP }] }],
    ['no_protocol', { services: [{ name: 'web', endpoint: MCP }] }],
    ['unfilled_template', { services: [{ name: 'MCP', endpoint: 'https://<host>/mcp' }] }],
    ['unfilled_template', { services: [{ name: 'MCP', endpoint: `${MCP}/%7Bid%7D` }] }],
    ['url_too_long', { services: [{ name: 'MCP', endpoint: MCP + 'x'.repeat(5000) }] }],
    ['private_host', { services: [{ name: 'MCP', endpoint: 'http://localhost/mcp' }] }],
  ])('with nothing to probe is counted as %s', (skipReason, file) => {
    expect(listingOf(file)).toMatchObject({ skipReason, endpoints: [] })
  })

  it('is read whatever its fields hold', () => {
    const entry = fc.record({ name: fc.oneof(fc.constant('MCP'), fc.jsonValue()), endpoint: fc.jsonValue() })
    const services = fc.oneof(fc.jsonValue(), fc.array(entry))
    fc.assert(
      fc.property(fc.record({ name: fc.jsonValue(), active: fc.jsonValue(), services }), (file) => {
        expect(listingOf(file).key).toBe('7')
        expect(claimedServices(readRegistration(file), 'live')).toEqual([])
      }),
      { seed: 8004 },
    )
  })
})

it("takes from a host's file only ids of this chain's registry, and no placeholder for agent 0", () => {
  const ours = 'eip155:1:0x8004A169FB4a3325136EB29fA0ceB6D2e539a432'
  const registrations = [
    ...[5, '6', null, '', false, [], -1, 1.5, 1e30, undefined].map((agentId) => ({
      agentId,
      agentRegistry: ours,
    })),
    { agentId: 8, agentRegistry: ours.replace(':1:', ':8453:') },
    { agentId: 9, agentRegistry: `eip155:1:0x${'ab'.repeat(20)}` },
  ]
  expect(agentsNamedIn({ registrations }, 'eip155:1')).toEqual([5, 6])
  expect(agentsNamedIn({ error: 'not found' }, 'eip155:1')).toBeNull()
})

describe('a tally', () => {
  const entry = (client, value, more = {}) => ({
    client,
    value,
    decimals: 0,
    tag1: 'starred',
    tag2: '',
    ...more,
  })

  it('counts a rater once however often it rates, and never mixes tags', () => {
    const flood = Array(99).fill(entry('a', '0'))
    const { tags } = tallyFeedback([...flood, entry('b', '100'), entry('b', '7', { tag2: 'week' })])
    expect(tags.map(({ tag2, all }) => [tag2, all.mean])).toEqual([
      ['', '50'],
      ['week', '7'],
    ])
  })

  it("lets no flood of tags push out a payer's", () => {
    const flood = Array.from({ length: 50 }, (_, index) => entry('a', '1', { tag1: `tag ${index}` }))
    const { tags, tagCount } = tallyFeedback([...flood, entry('b', '90', { hasPaid: true })])
    expect([tagCount, tags.length, tags[0].tag1]).toEqual([51, FEEDBACK_LIMITS.tags, 'starred'])
  })

  it.each([1, 150, FEEDBACK_LIMITS.raters])(
    'reads a bounded share of each of %i tireless raters',
    (raters) => {
      const indexes = indexesToRead(1_000_000, raters)
      expect(indexes[0]).toBe(1_000_000)
      expect(indexes.length * raters).toBeLessThanOrEqual(FEEDBACK_LIMITS.entries)
    },
  )
})
