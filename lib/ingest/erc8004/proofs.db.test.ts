import { describe, expect, it } from 'vitest'
import { PROOF_PATH } from '@/lib/protocols/erc8004/proof'
import { listIdentities } from '@/lib/queries/identities'
import { fileOf, inline, listed, OWNER, proven, provingSite, useRegistries } from '@/test/database-erc8004'
import { nightOf } from '@/test/database-world'
import { loadProvenIdentities } from './proven'

const { createWorld, identity, register, sweep } = useRegistries()

const FILE = inline(fileOf({ MCP: 'http://a.test/mcp' }))

async function provenWorld(env = {}) {
  const world = await createWorld(env)
  world.sites['a.test'] = provingSite(0)
  await register(FILE)
  await sweep(world)
  expect(await proven(world)).toEqual(['a.test 0'])
  return world
}

describe('the two-way domain proof', () => {
  it('proves the agent that a host names, on that host alone, and not an impostor with the same file', async () => {
    const world = await createWorld()
    const file = fileOf({ MCP: 'http://a.test/mcp', A2A: 'http://other.test/', web: 'http://site.test/' })
    world.sites['a.test'] = (asked) =>
      asked.url.pathname === '/file' ? { json: file } : provingSite(0, 2)(asked)
    world.sites['site.test'] = provingSite(0)
    await register('http://a.test/file', 'http://a.test/file', inline(fileOf({ web: 'http://other.test/' })))
    await sweep(world)

    expect(await proven(world)).toEqual(['a.test 0', 'site.test 0'])
    expect(await listed(world)).toMatchObject({
      0: 'http://a.test/mcp ✓, http://other.test/',
      1: 'http://a.test/mcp, http://other.test/',
    })
    expect(await loadProvenIdentities(world.db, nightOf(0), ['site.test'])).toEqual([
      { serviceId: 'site.test', network: 'eip155:8453', agentId: '0', wallet: OWNER },
    ])
    expect((await listIdentities(world.db, 'a.test')).map(({ proof }) => proof)).toMatchObject([
      { isProven: true, finding: 'confirmed' },
      { isProven: false, finding: 'not_named' },
    ])
  })

  it("takes no proof from another port, a redirect to another's site, a shared host or a forbidden file", async () => {
    const world = await createWorld()
    const all = provingSite(0)
    Object.assign(world.sites, { 'port.test:8080': all, 'elsewhere.test': all, 'shared.hosting.test': all })
    world.sites['hop.test'] = ({ url }) => ({
      status: 302,
      headers: { location: `http://elsewhere.test${url.pathname}` },
    })
    world.sites['shy.test'] = (asked) =>
      all(asked) ?? { text: 'User-agent: AssayBot\nDisallow: /.well-known/' }
    const urls = ['port.test:8080/', 'hop.test/', 'shared.hosting.test/@ann/tool/mcp', 'shy.test/']
    await register(inline({ services: urls.map((url) => ({ name: 'MCP', endpoint: `http://${url}` })) }))
    await sweep(world)

    const claims = await world.db.identityClaim.findMany()
    expect(Object.fromEntries(claims.map(({ serviceId, finding }) => [serviceId, finding]))).toEqual({
      'port.test': 'unreachable',
      'hop.test': 'no_file',
      'shared.hosting.test~ann~tool': 'shared_host',
      'shy.test': 'disallowed',
    })
    expect(await proven(world)).toEqual([])
    expect(world.askedOf('shy.test').map(({ pathname }) => pathname)).not.toContain(PROOF_PATH)
  })

  it('outlasts two bad nights, lapses on the third, and comes back', async () => {
    const world = await provenWorld()
    world.sites['a.test'] = () => undefined
    await sweep(world)
    await sweep(world)
    expect(await listed(world)).toEqual({ 0: 'http://a.test/mcp ✓' })
    await sweep(world)
    expect([await proven(world), await listed(world)]).toEqual([[], { 0: 'http://a.test/mcp' }])
    world.sites['a.test'] = provingSite(0)
    await sweep(world)
    expect(await proven(world)).toEqual(['a.test 0'])
  })

  it('ends at once when either side stops naming the other', async () => {
    const world = await provenWorld()
    world.sites['a.test'] = provingSite(7)
    await sweep(world)
    expect(await proven(world)).toEqual([])
    world.sites['a.test'] = provingSite(0)
    await sweep(world)
    await identity(OWNER, 'setAgentURI', 0, '')
    await sweep(world)
    expect([await proven(world), await listIdentities(world.db, 'a.test')]).toEqual([[], []])
  })

  it('counts no miss while our own network is out, but does not last for ever unconfirmed', async () => {
    const world = await provenWorld()
    world.sites['a.test'] = () => {
      world.isOffline = true
      return 'drop'
    }
    await sweep(world)
    expect(await world.db.identityClaim.findMany()).toMatchObject([{ finding: 'untested', misses: 0 }])
    expect(await loadProvenIdentities(world.db, nightOf(29))).toHaveLength(1)
    expect(await loadProvenIdentities(world.db, nightOf(30))).toHaveLength(0)
  })
})
