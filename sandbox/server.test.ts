import { describe, expect, it } from 'vitest'
import { visitSandbox } from '@/test/sandbox'

const { fetch, goToNight } = visitSandbox()

const statusOf = (url) =>
  fetch(url).then(
    (reply) => reply.status,
    () => 'reset',
  )
const failure = expect.toBeOneOf(['reset', 500, 503])

async function statusesOn(nights, url) {
  const statuses = []
  for (const night of nights) {
    goToNight(night)
    statuses.push(await statusOf(url))
  }
  return statuses
}

describe('hosts', () => {
  it('drop the connection when unknown or not yet launched', async () => {
    expect(await statusOf('http://nobody.test/')).toBe('reset')
    expect(await statusesOn([52, 53], 'http://windlark.test/wind')).toEqual(['reset', 402])
  })

  it('recover from an outage, but not from death', async () => {
    expect(await statusesOn([48, 49, 56, 57], 'http://chargechat.test/stops')).toEqual([
      402,
      failure,
      failure,
      402,
    ])
    expect(await statusesOn([13, 14, 400], 'http://mintmoss.test/floor')).toEqual([402, failure, failure])
  })

  it('flake the same way whenever a night is replayed', async () => {
    const nights = Array.from({ length: 12 }, (_, night) => night)
    const first = await statusesOn(nights, 'http://zorvane.test/api/premium')
    expect(first).toEqual(expect.arrayContaining([402, failure]))
    expect(await statusesOn(nights, 'http://zorvane.test/api/premium')).toEqual(first)
  })

  it('limit the rate on some nights', async () => {
    const nights = Array.from({ length: 20 }, (_, night) => night)
    expect(new Set(await statusesOn(nights, 'http://inboxibis.test/nothing'))).toEqual(new Set([404, 429]))
  })

  it('challenge bots, or serve a parked page', async () => {
    const challenge = await fetch('http://tabletattler.test/mcp')
    expect([challenge.status, challenge.headers.get('cf-mitigated')]).toEqual([403, 'challenge'])
    expect(await (await fetch('http://memeserin.test/meme')).text()).toContain('for sale')
  })

  it('hang only at the protocol endpoint', async () => {
    goToNight(37)
    const hung = fetch('http://stacksexton.test/mcp', { signal: AbortSignal.timeout(600) })
    await expect(hung).rejects.toMatchObject({ name: 'TimeoutError' })
    expect(await statusOf('http://stacksexton.test/.well-known/agent-card.json')).toBe(404)
  })

  it("keep a tenant's failure from its neighbours", async () => {
    goToNight(22)
    expect(await statusOf('http://shared.hosting.test/@oddfellow-works/recipe-search/mcp')).toEqual(failure)
    expect(await statusOf('http://shared.hosting.test/@larkspur-labs/moon-phases/mcp')).toBe(405)
  })
})

describe('robots.txt', () => {
  it.each([
    ['jobjackdaw.test', 'User-agent: *\nDisallow: /\n'],
    ['seriessiskin.test', 'User-agent: AssayBot\nDisallow: /\n'],
    ['smssandpiper.test', 'User-agent: *\nDisallow: /otp\n'],
    ['shared.hosting.test', 'User-agent: *\nDisallow: /@saltmarsh-io/private-notes/\n'],
  ])('has rules at %s', async (host, rules) => {
    expect(await (await fetch(`http://${host}/robots.txt`)).text()).toBe(rules)
  })

  it('can be unavailable', async () => {
    expect(await statusOf('http://rivermark.test/robots.txt')).toBe(503)
  })
})
