import { numberToHex, pad } from 'viem'
import { describe, expect, it } from 'vitest'
import { readConfig } from '@/lib/core/config'
import { IDENTITY_REGISTRY, MULTICALL3 } from '@/sandbox/chain/contracts'
import { address, fileOf, inline, listed, NODE, OWNER, useRegistries } from '@/test/database-erc8004'
import { nightOf, paidSite } from '@/test/database-world'
import { feedsOf } from '../feeds'

const { client, createWorld, identity, node, rate, register, sweep } = useRegistries()

const mcp = (host) => inline(fileOf({ MCP: `http://${host}.test/mcp` }))
const agents = (count) => Array.from({ length: count }, (_, id) => mcp(`a${id}`))
const refusal = (message) => ({ json: { jsonrpc: '2.0', id: 1, error: { code: -32000, message } } })
const asksUriOf = (body, id) => body.includes(`c87b56dd${pad(numberToHex(id)).slice(2)}`)

describe('reading the identity registry', () => {
  it('finds agent 0 and an agent with no file, in a registry that has no totalSupply', async () => {
    const world = await createWorld()
    expect(await sweep(world)).toMatchObject({ feed: 'erc8004:eip155:8453', status: 'ok' })
    await register(mcp('a'), '', mcp('c'))
    expect(await sweep(world)).toMatchObject({ status: 'ok' })
    expect(await listed(world)).toEqual({ 0: 'http://a.test/mcp', 1: 'no_file', 2: 'http://c.test/mcp' })
  })

  it('keeps what it read when other ranges time out, says so, and reads them the next night', async () => {
    const world = await createWorld()
    await register(...agents(10))
    world.sites[NODE] = (asked) =>
      [2, 8].some((id) => asksUriOf(asked.body, id)) ? { status: 504 } : node(asked)
    expect(await sweep(world, { agentsPerPage: 2 })).toMatchObject({
      status: 'partial',
      problem: 'The registration of 4 of 10 agents was not read (base.rpc.test: HTTP 504).',
    })
    expect(await world.listedKeys()).toEqual(['0', '1', '4', '5', '6', '7'])

    world.sites[NODE] = node
    expect(await sweep(world, { agentsPerPage: 2 })).toMatchObject({ status: 'ok' })
    expect(await world.listedKeys()).toHaveLength(10)
  })

  it('never takes a node that is out, or that has no registry, for an empty registry', async () => {
    const world = await createWorld()
    await register(mcp('a'))
    await sweep(world)
    for (const message of ['no backend is currently healthy', 'execution reverted']) {
      world.sites[NODE] = (asked) => (asked.body.includes('eth_call') ? refusal(message) : node(asked))
      expect(await sweep(world)).toMatchObject({ status: 'failed', delisted: 0 })
    }
    world.sites[NODE] = node
    await client().setCode({ address: IDENTITY_REGISTRY, bytecode: '0x' })
    expect(await sweep(world)).toMatchObject({ status: 'failed', delisted: 0 })
    expect(await listed(world)).toEqual({ 0: 'http://a.test/mcp' })
  })

  it('halves a batch that is too heavy, and does without Multicall3', async () => {
    const world = await createWorld()
    await register(...agents(3))
    world.sites[NODE] = (asked) => (asked.body.length > 3000 ? refusal('out of gas') : node(asked))
    expect(await sweep(world)).toMatchObject({ status: 'ok' })
    await register(mcp('late'))
    await client().setCode({ address: MULTICALL3, bytecode: '0x' })
    expect(await sweep(world)).toMatchObject({ status: 'ok' })
    expect(await world.listedKeys()).toHaveLength(4)
  })

  it('stays within its budget of calls, and goes on from there the next night', async () => {
    const world = await createWorld()
    world.config.rpcBudget = 25
    await register(...agents(8))
    const first = await sweep(world, { agentsPerPage: 1 })
    expect(first).toMatchObject({ status: 'partial', problem: expect.stringContaining('ASSAY_RPC_BUDGET') })
    expect(world.askedOf(NODE).length).toBeLessThanOrEqual(25)
    expect((await world.listedKeys()).length).toBeLessThan(8)
    await sweep(world, { agentsPerPage: 1 })
    expect(await world.listedKeys()).toHaveLength(8)
  })

  it("reads only what was final by the run's time", async () => {
    const world = await createWorld()
    await register(mcp('a'))
    await client().setNextBlockTimestamp({ timestamp: BigInt(nightOf(0.5).getTime() / 1000) })
    await register(mcp('b'))
    await sweep(world)
    expect(await world.listedKeys()).toEqual(['0'])
    await register(mcp('c'))
    await sweep(world, { finalize: false })
    expect(await world.listedKeys()).toEqual(['0', '1'])
  })

  it('moves to a newer final block when the node drops the state that it was reading', async () => {
    const world = await createWorld()
    await register(...agents(2))
    let dropped: string | undefined
    world.sites[NODE] = async (asked) => {
      if (!asksUriOf(asked.body, 1)) return node(asked)
      const [, block] = JSON.parse(asked.body).params
      dropped ??= block
      await client().mine({ blocks: 1 })
      return block === dropped ? refusal('missing trie node') : node(asked)
    }
    expect(await sweep(world, { agentsPerPage: 1 })).toMatchObject({ status: 'ok' })
    expect(await world.listedKeys()).toEqual(['0', '1'])
  })

  it('follows a new URI and a transfer, and changes nothing on a quiet night', async () => {
    const world = await createWorld()
    await register(mcp('a'), mcp('b'))
    await rate(address('c1'), 1, 90n)
    await sweep(world)
    await identity(OWNER, 'setAgentURI', 0, mcp('moved'))
    await identity(OWNER, 'transferFrom', OWNER, address('b2'), 1)
    await sweep(world)
    const state = async () => ({
      listed: await listed(world),
      identities: await world.db.identity.findMany({ orderBy: { agentId: 'asc' } }),
      feedback: await world.db.feedback.findMany(),
    })
    const after = await state()
    expect(after).toMatchObject({
      listed: { 0: 'http://moved.test/mcp', 1: 'http://b.test/mcp' },
      identities: [
        { owner: OWNER, wallet: OWNER },
        { owner: address('b2'), wallet: null },
      ],
      feedback: [{ agentId: 1, client: address('c1'), index: 1 }],
    })
    await sweep(world)
    expect(await state()).toEqual(after)
  })

  it("has an agent's endpoints probed, but never a template or an inactive agent's", async () => {
    const world = await createWorld()
    world.sites['a.test'] = paidSite
    await register(
      inline(fileOf({ x402: 'http://a.test/paid', A2A: 'http://a.test/{agentId}/card' })),
      inline(fileOf({ MCP: 'http://b.test/mcp' }, { active: false })),
    )
    await client().mine({ blocks: 2 })
    await world.run()
    expect(await world.reasons()).toEqual({ 'http://a.test/paid': ['ok'] })
    expect(await listed(world)).toMatchObject({ 1: 'inactive' })
  })

  it("shows nothing of a node's key", () => {
    const env = {
      ASSAY_SOURCES: 'erc8004',
      ASSAY_BASE_RPC_URLS: 'http://me:secret@node.test/secret?key=secret',
    }
    expect(feedsOf(readConfig(env)).map(({ id, url }) => `${id} ${url}`)).toEqual([
      'erc8004:eip155:8453 http://node.test/',
      'erc8004:eip155:1 http://ethereum.rpc.test/',
      'erc8004:eip155:42161 http://arbitrum.rpc.test/',
    ])
  })
})
