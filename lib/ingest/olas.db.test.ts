import { numberToHex } from 'viem'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { BASE } from '@/lib/core/networks'
import { unreadableListing } from '@/lib/protocols/listing'
import { OLAS_CONTRACTS } from '@/lib/protocols/olas/contracts'
import { type LocalChain, startChain } from '@/sandbox/chain/anvil'
import * as bridger from '@/sandbox/chain/artifacts/OlasBridger'
import * as registry from '@/sandbox/chain/artifacts/OlasServiceRegistry'
import { openNight } from '@/test/database-sweeps'
import { nightOf, World } from '@/test/database-world'
import { olasFeeds } from './olas'
import { MAX_FETCHES_PER_SWEEP } from './olas-listings'
import { storeListings } from './store'
import { sweepPage } from './sweep'

const [SUBGRAPH, GATEWAY, NODE] = ['subgraph.olas.test', 'ipfs.gateway.test', 'base.rpc.test']
const SERVICES = 102

const hashOf = (number) => numberToHex(number, { size: 32 })
const mech = (id, file = id) => ({ id: String(id), service: { metadata: [{ metadata: hashOf(file) }] } })

let chain: LocalChain
beforeAll(async () => {
  chain = await startChain({ chainId: 8453 })
  const { client } = chain
  const [account] = await client.getAddresses()
  const at = OLAS_CONTRACTS[BASE]
  await client.setCode({ address: at.registry, bytecode: registry.bytecode })
  await client.setCode({ address: at.bridger, bytecode: bridger.bytecode })
  const send = async (address, { abi }, functionName, ...args) =>
    client.waitForTransactionReceipt({
      hash: await client.writeContract({ account, address, abi, functionName, args }),
    })
  await send(
    at.registry,
    registry,
    'add',
    Array.from({ length: SERVICES }, (_, n) => hashOf(n + 1)),
  )
  for (const serviceId of [1, 2, 3]) await send(at.bridger, bridger, 'link', serviceId, 10 + serviceId)
})
afterAll(() => chain.close())

async function fromAnvil({ body }) {
  const reply = await fetch(chain.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  })
  return { text: await reply.text() }
}

/** Base's subgraph with these mechs, its node, and a gateway whose file N describes an MCP server on N.test. */
async function olasOf(...mechs) {
  const world = await World.create({ ASSAY_SOURCES: 'olas' })
  world.items = mechs
  world.sites[NODE] = fromAnvil
  world.sites[SUBGRAPH] = ({ body }) => {
    const rows = world.items.filter(({ id }) => id > JSON.parse(body).variables.after)
    return { json: { data: { meches: rows.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, 100) } } }
  }
  world.sites[GATEWAY] = ({ url }) => {
    const file = Number(url.pathname.replace('/ipfs/f01701220', '0x'))
    return { json: { name: `File ${file}`, url: `http://m${file}.test/mcp` } }
  }
  return world
}

/** Sweeps the feeds whose ids end so, in their order. */
async function sweep(world, ...endings) {
  const [run, context] = [await openNight(world), world.context()]
  world.asked.length = 0
  for (const feed of olasFeeds(world.config).filter(({ id }) => endings.some((end) => id.endsWith(end))))
    while (!(await sweepPage(context, run, feed)).isDone);
  return world.db.sweep.findMany({ where: { runId: run.id }, orderBy: { feed: 'asc' } })
}

const listAgents = (world, network, ...keys) =>
  storeListings(
    world.db,
    { source: 'erc8004', feed: `erc8004:${network}`, at: nightOf(0) },
    keys.map(unreadableListing),
  )
const names = async (world) =>
  (await world.db.listing.findMany({ where: { delistedAt: null }, orderBy: { key: 'asc' } })).map(
    ({ name }) => name,
  )

describe('sweeping the Olas marketplace', () => {
  it('lists mechs by their metadata, and fetches a file again only when its hash changes', async () => {
    const world = await olasOf(mech(1), mech(2), { id: '3', service: null }, { id: 'junk' })
    expect(await sweep(world, '-base')).toMatchObject([{ status: 'ok' }])
    expect((await names(world)).sort()).toEqual(['', 'Base service 3', 'File 1', 'File 2'])
    expect(await world.db.listedEndpoint.findMany()).toMatchObject([{ verified: false }, { verified: false }])
    expect(world.askedOf(NODE)).toEqual([])

    world.items = [mech(1), mech(2, 20), mech(3)]
    expect(await sweep(world, '-base')).toMatchObject([{ status: 'ok', delisted: 1 }])
    expect(await names(world)).toEqual(['File 1', 'File 20', 'File 3'])
    expect(world.askedOf(GATEWAY)).toHaveLength(2)
  })

  it('keeps what it knew while the gateway is down, and catches up afterwards', async () => {
    const world = await olasOf(mech(1))
    await sweep(world, '-base')
    const gateway = world.sites[GATEWAY]
    world.sites[GATEWAY] = ({ url }) => (url.pathname.endsWith('2') ? { text: '<html>' } : { status: 504 })
    world.items = [mech(1, 10), mech(2)]
    expect(await sweep(world, '-base')).toMatchObject([{ status: 'ok', delisted: 0 }])
    expect(await world.db.listing.findMany({ orderBy: { key: 'asc' } })).toMatchObject([
      { name: 'File 1', skipReason: null },
      { name: 'Base service 2', skipReason: 'unreadable' },
    ])
    world.sites[GATEWAY] = gateway
    await sweep(world, '-base')
    expect(await names(world)).toEqual(['File 10', 'File 2'])
  })

  it('caps the files that it asks for, and within a week reaches one behind many lost ones', async () => {
    const lost = Array.from({ length: MAX_FETCHES_PER_SWEEP / 2 + 20 }, (_, n) => mech(1000 + n))
    const world = await olasOf(...lost, mech(9))
    world.sites[GATEWAY] = ({ url }) =>
      url.pathname.endsWith('0009') ? { json: { name: 'Found' } } : undefined
    for (let night = 0; night < 7 && !(await names(world)).includes('Found'); night++) {
      await sweep(world, '-base')
      expect(world.askedOf(GATEWAY).length).toBeLessThan(lost.length)
    }
    expect(await names(world)).toHaveLength(lost.length + 1)
    expect(await names(world)).toContain('Found')
  })

  it('delists nothing when the subgraph reports an error, repeats itself or is suddenly empty', async () => {
    const world = await olasOf(mech(1), mech(2))
    await sweep(world, '-base')
    for (const [json, expected] of [
      [
        { data: { meches: [] }, errors: [{ message: 'indexing_error' }] },
        { status: 'failed', problem: expect.stringContaining('indexing_error') },
      ],
      [{ data: { meches: [mech(1)] } }, { status: 'partial', problem: 'Its cursor does not advance.' }],
      [{ data: { meches: [] } }, { status: 'ok' }],
    ]) {
      world.sites[SUBGRAPH] = () => ({ json })
      expect(await sweep(world, '-base')).toMatchObject([{ ...expected, delisted: 0 }])
    }
  })
})

describe('sweeping an Olas service registry', () => {
  it('lists ids from 1 to the last, mirrored ones too while we list no agent for them', async () => {
    const world = await olasOf()
    await listAgents(world, 'eip155:1', '11', '12')
    expect(await sweep(world, BASE)).toMatchObject([{ status: 'ok', pages: 2 }])
    expect(await world.listedKeys('olas')).toEqual(
      Array.from({ length: SERVICES }, (_, n) => String(n + 1)).sort(),
    )
  })

  it('counts a service once, whether it is also a mech, an ERC-8004 agent or both', async () => {
    const world = await olasOf(mech(2), mech(4))
    await sweep(world, '-base', BASE)
    expect(await world.listedKeys('olas')).toHaveLength(SERVICES)

    // Agent 0 mirrors nothing, and service 3's agent is not listed.
    await listAgents(world, BASE, '0', '11', '12')
    expect(await sweep(world, '-base', BASE)).toMatchObject([{ delisted: 1 }, { delisted: 1 }])
    expect((await world.listedKeys('olas')).filter((key) => key < '5' && key.length === 1)).toEqual([
      '3',
      '4',
    ])

    await world.db.listing.updateMany({ where: { source: 'erc8004' }, data: { delistedAt: nightOf(2) } })
    await sweep(world, '-base', BASE)
    expect(await world.listedKeys('olas')).toHaveLength(SERVICES)
  })

  it('takes a chain without the contracts for empty, but not once it has seen services there', async () => {
    const world = await olasOf(mech(1))
    const withoutCode = (asked) =>
      asked.body.includes('eth_getCode') ? { json: { result: '0x' } } : fromAnvil(asked)
    world.sites[NODE] = withoutCode
    await listAgents(world, BASE, '11')
    expect(await sweep(world, '-base', BASE)).toMatchObject([{ status: 'ok' }, { status: 'ok' }])
    expect(await world.listedKeys('olas')).toEqual(['1'])

    world.sites[NODE] = fromAnvil
    await sweep(world, BASE)
    world.sites[NODE] = withoutCode
    expect(await sweep(world, BASE)).toMatchObject([{ status: 'failed', delisted: 0 }])
  })

  it.each([
    ['refuses', { error: { code: -32000, message: 'no backend' } }, 'base.rpc.test: no backend'],
    ['garbles', { result: '0x12' }, 'unreadable answer'],
  ])('reports a node that %s a call, and lists nothing on a guess', async (_, json, problem) => {
    const world = await olasOf(mech(1))
    await listAgents(world, BASE, '11')
    world.sites[NODE] = (asked) => (asked.body.includes('eth_call') ? { json } : fromAnvil(asked))
    const failed = { status: 'failed', problem: expect.stringContaining(problem) }
    expect(await sweep(world, '-base', BASE)).toMatchObject([failed, failed])
    expect(await world.listedKeys('olas')).toEqual([])
  })
})
