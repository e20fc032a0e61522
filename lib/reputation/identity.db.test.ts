import { describe, expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { documentFor } from '@/lib/protocols/reputation/key-documents'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { openBureau, signerNamed } from '@/test/database-bureau'
import { publishKey } from '@/test/database-parties'
import { PAYMENT_REQUIRED } from '@/test/database-world'
import { requireBoundKey } from './identity'
import { LOOKUPS } from './key-lookups'
import { listReporter, loadReporters, removeReporter } from './reporters'

const bureau = await openBureau()
const { world, db } = bureau
const { key } = signerNamed('agent')
const bind = (host, given = key) => requireBoundKey(bureau, host, given).catch((refusal) => refusal)
const keySet = documentFor('', key).json

describe('binding a key', () => {
  it('says where the host vouches for it', async () => {
    const path = '/.well-known/mcp-registry-auth'
    world.sites['mcp.test'] = ({ url }) =>
      url.pathname === path ? { text: `v=MCPv1; k=ed25519; p=${key}` } : undefined
    expect(await bind('mcp.test')).toEqual({ source: `http://mcp.test${path}` })
  })

  it('says what it looked at and what to publish, and takes the key soon after it is published', async () => {
    world.sites['new.test'] = () => undefined
    const refusal = await bind('new.test')
    expect(refusal).toMatchObject({ status: 403, code: 'unbound_key' })
    expect(refusal.message).toContain('http://new.test/.well-known/did.json: Not found.')

    const { path, json } = refusal.members.publish
    world.sites['new.test'] = ({ url }) => (url.pathname === path ? { json } : undefined)
    expect((await bind('new.test')).code).toBe('unbound_key')
    bureau.wait({ ms: LOOKUPS.missMs })
    expect(await bind('new.test')).toEqual({ source: 'http://new.test/.well-known/jwks.json' })
  })

  it('shares one fetch, and drops a key some minutes after its host does', async () => {
    const agent = publishKey(bureau, 'busy.test')
    await Promise.all(Array.from({ length: 20 }, () => bind(agent.id, agent.key)))
    world.sites['busy.test'] = () => undefined
    bureau.wait({ ms: LOOKUPS.hitMs - 1 })
    expect(await bind(agent.id, agent.key)).toHaveProperty('source')
    expect(world.askedOf('busy.test')).toHaveLength(3)
    bureau.wait({ ms: 1 })
    expect((await bind(agent.id, agent.key)).code).toBe('unbound_key')
  })

  it('names a host that is down as that', async () => {
    expect(await bind('dead.test')).toMatchObject({ status: 403, code: 'host_unreachable' })
  })

  it('follows a redirect on the host, and none off it', async () => {
    const moved =
      (location) =>
      ({ url }) =>
        url.pathname === '/keys' ? { json: keySet } : { status: 302, headers: { location } }
    world.sites['home.test'] = moved('/keys')
    world.sites['www.home.test'] = moved('http://home.test/keys')
    expect(await bind('home.test')).toHaveProperty('source')
    expect((await bind('www.home.test')).message).toContain('it leaves the host')
  })

  it('reads no document past its limit', async () => {
    world.sites['large.test'] = () => ({ json: { ...keySet, padding: 'x'.repeat(LIMITS.keyDocumentBytes) } })
    expect((await bind('large.test')).message).toContain('size limit')
  })

  it.each([
    ['shared.hosting.test~ann~tool', 'tenant of a shared host'],
    ['192.0.2.1', 'IP address'],
    ['agent.example', 'outside the sandbox'],
    ['agent.123', 'not a valid host name'],
  ])('refuses %s with no fetch', async (id, reason) => {
    const asked = world.asked.length
    expect(await bind(id)).toMatchObject({
      status: 403,
      code: 'no_own_host',
      message: expect.stringContaining(reason),
    })
    expect(world.asked).toHaveLength(asked)
  })

  it.each(['co.uk', 'github.io'])('refuses the public suffix %s', async (id) => {
    expect((await bind(id)).message).toContain('public suffix')
  })

  it('takes the owner or wallet of a proven ERC-8004 identity, and not a payTo', async () => {
    const [owner, wallet, payTo] = ['0a', '0b', 'ab'].map((byte) => `0x${byte.repeat(20)}`)
    const id = { network: 'eip155:8453', agentId: 7 }
    await db.identity.create({ data: { ...id, owner, wallet, block: 1, uriForm: 'https', uriDigest: '' } })
    await db.identityClaim.createMany({
      data: [
        { ...id, serviceId: 'proven.test', finding: 'confirmed', provenAt: bureau.now() },
        { ...id, serviceId: 'lapsed.test', finding: 'confirmed', provenAt: addDays(bureau.now(), -31) },
        { ...id, serviceId: 'claimed.test', finding: 'no_file' },
      ],
    })
    for (const host of ['proven.test', 'lapsed.test', 'claimed.test'])
      world.sites[host] = () => PAYMENT_REQUIRED
    expect(await bind('proven.test', owner)).toEqual({ source: 'erc8004:eip155:8453:7' })
    expect(await bind('proven.test', `0x${'0B'.repeat(20)}`)).toEqual({ source: 'erc8004:eip155:8453:7' })
    const refused = [
      await bind('proven.test', payTo),
      await bind('lapsed.test', owner),
      await bind('claimed.test', owner),
    ]
    expect(refused.map(({ code }) => code)).toEqual(Array(3).fill('unbound_key'))
  })
})

describe('the bounds on lookups', () => {
  const count = (results, code) => results.filter((result) => result.code === code).length

  it("bound one anchor's, without shutting out its real hosts", async () => {
    const agent = publishKey(bureau, 'real.victim.test')
    await bind(agent.id, agent.key)
    bureau.wait({ ms: LOOKUPS.hitMs })
    const results = await Promise.all(Array.from({ length: 30 }, (_, n) => bind(`a${n}.victim.test`)))
    expect(count(results, 'host_unreachable')).toBe(LOOKUPS.atOncePerAnchor)
    for (let n = 0; n < 30; n++) results.push(await bind(`b${n}.victim.test`))
    expect(count(results, 'host_unreachable')).toBe(LOOKUPS.fruitlessPerAnchor)
    expect(results.at(-1)).toMatchObject({ status: 429, code: 'too_many_lookups' })
    expect(await bind(agent.id, agent.key)).toHaveProperty('source')
  })

  it('bound those under way', async () => {
    const results = await Promise.all(
      Array.from({ length: LOOKUPS.atOnce + 5 }, (_, n) => bind(`host-${n}.test`)),
    )
    expect(count(results, 'too_many_lookups')).toBe(5)
    expect((await bind('later.test')).code).toBe('host_unreachable')
  })
})

describe('reporters', () => {
  const list = (id, given = key) => listReporter(db, { id, key: given }, bureau.now())

  it('are one origin however it is pasted, with one key at a time', async () => {
    const other = signerNamed('other').key
    await list(' HTTPS://Gateway.Test.:443/path?query ')
    await list('gateway.test', ` ${other}\n`)
    expect(await loadReporters(db)).toEqual([
      { id: 'https://gateway.test', key: other, listedAt: bureau.now() },
    ])
    await Promise.all([list('gateway.test/'), list('gateway.test', signerNamed('third').key)])
    expect(await loadReporters(db)).toHaveLength(1)

    expect(await removeReporter(db, 'gateway.test', bureau.now())).toBe('https://gateway.test')
    expect(await loadReporters(db)).toEqual([])
    await expect(removeReporter(db, 'gateway.test', bureau.now())).rejects.toThrow('not a listed reporter')
  })

  it('need an origin and a key that is not public', async () => {
    await expect(list('ftp://gateway.test')).rejects.toThrow('not an http or https URL')
    await expect(list('gateway.test', 'key')).rejects.toThrow('Ed25519 public key')
    // The vectors' seed is the SHA-256 of this text.
    const published = signerNamed(
      'Agent Reputations fdbk-report-v1 test key. Never sign a real report with it.',
    )
    await expect(list('gateway.test', published.key)).rejects.toThrow('test vectors')
  })
})
