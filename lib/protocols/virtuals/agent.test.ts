import { describe, expect, it } from 'vitest'
import { readVirtualsAgent } from './agent'

const read = (urls, more = {}) =>
  readVirtualsAgent(
    { id: 7, name: 'A', description: 'B', resources: urls.map((url) => ({ url })), ...more },
    'live',
  )

describe('readVirtualsAgent', () => {
  it.each([
    ['https://a.com/mcp', 'mcp'],
    ['https://a.com/v1/mcp/?tenant=1', 'mcp'],
    ['https://a.com/mcp/sse', 'mcp'],
    ['https://a.com/.well-known/agent-card.json', 'a2a'],
    ['https://a.com/bots/7/.well-known/agent.json', 'a2a'],
  ])('takes %s for %s, unverified', (url, protocol) => {
    expect(read([url])).toMatchObject({
      key: '7',
      skipReason: null,
      endpoints: [{ protocol, verified: false }],
    })
  })

  it.each([
    ['https://a.com/', 'other_protocol'],
    ['https://mcp.a.com/prices', 'other_protocol'],
    ['https://a.com/prices/sse', 'other_protocol'],
    ['https://a.com/x402/stats', 'other_protocol'],
    ['https://a.com/notmcp', 'other_protocol'],
    ['https://a.com/search?in=/mcp', 'other_protocol'],
    ['https://a.com/orders/{{client}}', 'other_protocol'],
    ['https://a.com/{{client}}/mcp', 'unfilled_template'],
    ['http://localhost/mcp', 'private_host'],
    ['https://me:secret@a.com/mcp', 'url_credentials'],
    ['', 'no_url'],
    [42, 'no_url'],
  ])('does not probe %s: %s', (url, skipReason) => {
    expect(read([url])).toMatchObject({ name: 'A', endpoints: [], skipReason })
  })

  it('warns of a broken address beside a good one, but not of an ordinary one', () => {
    expect(read(['https://a.com/mcp', 'https://a.com/prices']).warnings).toEqual([])
    expect(read(['https://a.com/mcp', 'ftp://a.com']).warnings).toEqual(['unusable_remote'])
  })

  it('finds an endpoint after many other resources, and bounds their number', () => {
    const urls = (leaf) => Array.from({ length: 40 }, (_, n) => `https://a.com/${n}/${leaf}`)
    expect(read([...urls('prices'), 'https://a.com/mcp']).endpoints).toHaveLength(1)
    expect(read(urls('mcp'))).toMatchObject({ endpoints: { length: 32 }, warnings: ['too_many_remotes'] })
  })

  it('counts a hidden agent, and probes nothing of it', () => {
    expect(read(['https://a.com/mcp'], { isHidden: true })).toMatchObject({
      name: 'A',
      endpoints: [],
      skipReason: 'hidden',
    })
  })

  it('takes nothing from the metrics that an agent is given', () => {
    expect(read([], { successRate: 100, metrics: { successfulJobCount: 9000 } })).toEqual(read([]))
  })
})
