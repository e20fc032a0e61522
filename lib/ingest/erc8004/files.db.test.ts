import { describe, expect, it } from 'vitest'
import { fileOf, GATEWAY, listed, OWNER, useRegistries } from '@/test/database-erc8004'
import { serve } from '@/test/database-world'

const { createWorld, identity, register, sweep } = useRegistries()

const cid = (letter) => `Qm${letter.repeat(44)}`
const fileFor = (name) => ({ json: fileOf({ MCP: `http://${name}.test/mcp` }) })
const hosting = (answer) => (asked) => (asked.url.pathname === '/robots.txt' ? undefined : answer(asked))
const filesAsked = (world, host) => world.askedOf(host).filter(({ pathname }) => pathname !== '/robots.txt')

describe('hosted registration files', () => {
  it('follows a file that changes with no event, and keeps the last good one until the URI changes', async () => {
    const world = await createWorld()
    await register('http://files.test/agent.json')
    const nightWith = async (answer) => {
      world.sites['files.test'] = hosting(() => answer)
      await sweep(world)
      return (await listed(world))[0]
    }
    expect(await nightWith({ status: 500 })).toBe('file_unread')
    expect(await nightWith(fileFor('a'))).toBe('http://a.test/mcp')
    expect(await nightWith(fileFor('b'))).toBe('http://b.test/mcp')
    for (const failure of [{ text: '<html>' }, { json: { error: 'busy' } }, fileFor('c'.repeat(2 ** 20))])
      expect(await nightWith(failure)).toBe('http://b.test/mcp')
    expect(await world.db.identity.findFirst()).toMatchObject({
      fileProblem: expect.stringMatching(/size limit/),
    })

    await identity(OWNER, 'setAgentURI', 0, 'http://files.test/gone.json')
    expect(await nightWith({ status: 404 })).toBe('file_unread')
  })

  it("reads IPFS once through the operator's gateway, and another gateway only when that fails", async () => {
    const world = await createWorld()
    world.sites[GATEWAY] = ({ url }) => (url.pathname.includes(cid('d')) ? undefined : fileFor('ours'))
    world.sites['pin.test'] = hosting(() => fileFor('theirs'))
    await register(
      `ipfs://${cid('a')}`,
      cid('b'),
      ...['c', 'd'].map((one) => `http://pin.test/ipfs/${cid(one)}`),
    )
    await sweep(world)
    await sweep(world)
    expect(Object.values(await listed(world))).toEqual([
      ...Array(3).fill('http://ours.test/mcp'),
      'http://theirs.test/mcp',
    ])
    expect([world.askedOf(GATEWAY).length, filesAsked(world, 'pin.test').length]).toEqual([4, 1])
  })

  it("lends a private gateway's trust to no stranger's URL, and honours robots.txt", async () => {
    const paths: string[] = []
    const port = await serve(({ url }) => {
      paths.push(url.pathname)
      return fileFor('a')
    })
    const gateway = `http://127.0.0.1:${port}`
    const world = await createWorld({ ASSAY_IPFS_GATEWAY_URL: gateway })
    world.sites['hop.test'] = hosting(() => ({ status: 302, headers: { location: `${gateway}/admin` } }))
    world.sites['shy.test'] = () => ({ text: 'User-agent: *\nDisallow: /' })
    await register(
      cid('a'),
      `${gateway}/admin`,
      `ipfs://${cid('a')}/../../admin`,
      'http://hop.test/',
      'http://shy.test/a',
    )
    await sweep(world)
    expect(paths).toEqual([`/ipfs/${cid('a')}`])
    expect(filesAsked(world, 'shy.test')).toEqual([])
    expect(await listed(world)).toEqual({
      0: 'http://a.test/mcp',
      1: 'no_file',
      2: 'no_file',
      3: 'file_unread',
      4: 'file_unread',
    })
  })

  it("takes a host's files in turn, and leaves a host that has fallen silent", async () => {
    const world = await createWorld({ ASSAY_HOST_BUDGET: '14' })
    await register('http://quick.test/')
    for (const host of ['busy', 'silent'])
      await register(...Array.from({ length: 15 }, (_, index) => `http://${host}.test/${index}`))
    world.sites['quick.test'] = world.sites['busy.test'] = hosting(() => fileFor('a'))
    world.sites['silent.test'] = hosting(() => 'drop')
    const unread = async () =>
      Object.values(await listed(world)).filter((one) => one === 'file_unread').length

    expect(await sweep(world)).toMatchObject({ status: 'ok' })
    expect(await unread()).toBe(1 + 15)
    expect(filesAsked(world, 'silent.test').length).toBeLessThan(12)
    await sweep(world)
    expect(await unread()).toBe(15)
  })
})
