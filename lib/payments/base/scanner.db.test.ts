import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { DAY_MS, MINUTE_MS } from '@/lib/core/time'
import { BATCH_ESCROW, PERMIT2_PROXIES, PERMIT2_SETTLED } from '@/lib/protocols/evm/usdc-logs'
import { addressOf, authorizationLog, BaseNode, rpcError, transferLog } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'
import { BAZAAR, nightOf } from '@/test/database-world'

const SHOP = 'http://shop.test/paid'
const yesterday = hoursBefore(0, 24)

async function shop(env = {}, node = new BaseNode()) {
  const market = await Market.create(env, node)
  market.sell(SHOP, 'P', 10_000)
  return market
}

function grades({ world }) {
  return world.db.transfer.findMany({
    where: { recipient: addressOf('P') },
    select: { evidence: true, payer: true, facilitator: true },
    orderBy: { transaction: 'asc' },
  })
}

describe('evidence', () => {
  it('counts an authorized payment that an unlisted facilitator sent, and never takes that for the buyer', async () => {
    const market = await shop()
    market.node.send(yesterday, 'F', [authorizationLog('A'), transferLog('A', 'P', 10_000)], 4)
    await market.run()
    expect(await grades(market)).toEqual([{ evidence: 'eip3009', payer: addressOf('A'), facilitator: null }])
    expect((await market.wallet('P')).funnel.independent).toMatchObject({
      count: 1,
      volume: '10000',
      payers: 1,
    })
  })

  it('grades Permit2, known facilitators, routers and plain transfers', async () => {
    const market = await shop({ ASSAY_FACILITATOR_ADDRESSES: addressOf('listed') })
    const { node, world } = market
    const bazaar = world.sites[BAZAAR]
    world.sites[BAZAAR] = (asked) =>
      asked.url.pathname === '/supported'
        ? { json: { signers: { 'eip155:*': [addressOf('F')] } } }
        : bazaar(asked)
    const settled = (address) => ({ address, topics: [PERMIT2_SETTLED[0]], data: '0x' })
    node.send(yesterday, 'anyone', [transferLog('A', 'P', 1), settled(PERMIT2_PROXIES[1])])
    node.send(yesterday, 'F', [transferLog('B', 'P', 1)])
    node.send(yesterday, 'anyone', [
      authorizationLog('C'),
      transferLog('C', 'router', 9),
      transferLog('router', 'P', 8),
    ])
    node.send(yesterday, 'listed', [transferLog('listed', 'P', 1)])
    node.send(yesterday, 'F', [
      transferLog('A', 'pool', 1),
      transferLog('B', 'pool', 1),
      transferLog('pool', 'P', 2),
    ])
    node.send(yesterday, 'D', [transferLog('D', 'P', 1), settled(addressOf('lookalike'))])
    node.send(yesterday, 'anyone', [authorizationLog('other'), transferLog('E', 'P', 1)])
    await market.run()
    expect(await grades(market)).toEqual([
      { evidence: 'permit2', payer: addressOf('A'), facilitator: null },
      { evidence: 'facilitator', payer: addressOf('B'), facilitator: BAZAAR },
      { evidence: 'eip3009', payer: addressOf('C'), facilitator: null },
      { evidence: 'facilitator', payer: null, facilitator: 'A facilitator' },
      { evidence: 'facilitator', payer: null, facilitator: BAZAAR },
      { evidence: 'plain', payer: addressOf('D'), facilitator: null },
      { evidence: 'plain', payer: addressOf('E'), facilitator: null },
    ])
  })

  it("does not take the batch escrow for one buyer with all of a seller's volume", async () => {
    const market = await shop()
    market.node.send(yesterday, 'F', [transferLog(BATCH_ESCROW, 'P', 90_000)])
    await market.run()
    expect(await market.wallet('P')).toMatchObject({
      funnel: {
        payments: { count: 1, volume: '90000', payers: 0, topPayerShare: null },
        independent: { count: 0 },
      },
      excluded: { payer_unknown: { volume: '90000' } },
      isConcentrated: false,
    })
    expect(await market.signal('shop.test')).toMatchObject({ points: null })
  })

  it('reads receipts in turns, so that a flood of plain transfers hides no payment and stops no screening', async () => {
    const market = await shop({ ASSAY_FACILITATOR_ADDRESSES: addressOf('F'), ASSAY_RPC_BUDGET: '200' })
    market.sell('http://pool.test/paid', 'pool', 1)
    for (let count = 0; count < 300; count++) {
      market.node.transfer(yesterday, 'rival', 'P', 1)
      market.node.transfer(yesterday, `trader${count}`, 'pool', 5_000_000)
    }
    for (let count = 0; count < 5; count++)
      market.node.send(yesterday, 'F', [transferLog(`buyer${count}`, 'P', 10_000)])
    expect(await market.run()).toMatchObject({ status: 'partial' })
    expect(await market.wallet('P')).toMatchObject({
      funnel: { transfers: { count: 305 }, payments: { count: 5 } },
      screening: { funding: 1 },
    })
    expect(await market.signal('pool.test')).toMatchObject({
      points: null,
      finding: expect.stringContaining('not been read yet'),
    })

    market.world.config.rpcBudget = 10_000
    expect(await market.run()).toMatchObject({
      status: 'ok',
      totals: { evidence: { plain: 600, facilitator: 5 } },
    })
  })

  it('counts a transfer of nothing as a transfer only, and drops a removed log', async () => {
    const market = await shop()
    market.node.pay(yesterday, 'A', 'P', 0)
    market.node.send(yesterday, 'B', [{ ...transferLog('B', 'P', 5), removed: true }])
    await market.run()
    expect((await market.wallet('P')).funnel).toMatchObject({
      transfers: { count: 1, volume: '0' },
      payments: { count: 0 },
    })
  })
})

describe('the window', () => {
  it('is found by time across a change of block time', async () => {
    const change = nightOf(0).getTime() / 1000 - 3 * 86_400
    const changeBlock = 10_000_000
    const timeOf = (block) =>
      change + (block < changeBlock ? 2 * (block - changeBlock) : Math.floor((block - changeBlock) / 5))
    const market = await shop({}, new BaseNode(timeOf))
    const start = nightOf(0).getTime() - 7 * DAY_MS
    market.node.pay(start, 'early', 'P', 1)
    market.node.pay(start + 2000, 'first', 'P', 20)
    market.node.pay(nightOf(0), 'last', 'P', 300)
    market.node.pay(nightOf(0).getTime() + 1000, 'late', 'P', 4000)
    expect(await market.run()).toMatchObject({
      status: 'ok',
      totals: { coverage: 1, funnel: { transfers: { volume: '320' } } },
    })
  })

  it('reads only new blocks on later nights, and backfills a wallet that is new', async () => {
    const market = await shop()
    const { node } = market
    node.pay(hoursBefore(0, 100), 'A', 'P', 10_000)
    node.pay(hoursBefore(0, 100), 'A', 'Q', 500)
    await market.run()
    node.asked.length = 0
    await market.run()
    expect(Math.min(...node.rangesAsked().flat())).toBe(node.lastBlockBy(nightOf(0)) + 1)

    market.sell('http://new.test/paid', 'Q', 500)
    await market.run()
    expect(await market.wallet('Q')).toMatchObject({ coverage: 1, funnel: { payments: { volume: '500' } } })
    await market.run()
    expect((await market.wallet('P')).funnel.transfers.count).toBe(0)
  })

  it('grades what it read of a wallet before that was a seller', async () => {
    const market = await shop()
    market.node.pay(yesterday, 'A', 'Q', 500)
    market.node.pay(yesterday, 'Q', 'P', 10_000)
    await market.run()
    market.sell('http://new.test/paid', 'Q', 500)
    await market.run()
    expect((await market.wallet('Q')).funnel.payments.count).toBe(1)
  })

  it('keeps 30 days, and the funding of a payer who still pays', async () => {
    const market = await shop()
    market.node.transfer(hoursBefore(0, 48), 'F', 'A', 50_000)
    market.node.pay(yesterday, 'A', 'P', 10_000)
    market.node.pay(hoursBefore(20, 1), 'A', 'P', 10_001)
    for (const night of [0, 20, 31]) await market.run(night)
    const kept = await market.world.db.transfer.findMany({ orderBy: { position: 'asc' } })
    expect(kept.map(({ amount }) => Number(amount))).toEqual([50_000, 10_001])
  })
})

describe('a provider at fault', () => {
  it('leaves a refused block as a gap, and fills it on a later night', async () => {
    const market = await shop()
    const { node } = market
    node.pay(yesterday, 'A', 'P', 10_000)
    node.pay(hoursBefore(0, 48), 'B', 'P', 10_000)
    const refused = node.lastBlockBy(yesterday)
    node.intercept = (method, [range]) =>
      method === 'eth_getLogs' && Number(range.fromBlock) <= refused && refused <= Number(range.toBlock)
        ? rpcError(-32005, 'query returned more than 10000 results')
        : undefined
    expect(await market.run()).toMatchObject({
      status: 'partial',
      problem: expect.stringContaining('10000 results'),
    })
    const { coverage, funnel, days } = await market.wallet('P')
    expect([coverage > 0.99, coverage < 1, funnel.payments.count]).toEqual([true, true, 1])
    expect(days.slice(-3).map((day) => day.coverage === 1)).toEqual([true, false, true])

    node.intercept = () => undefined
    expect(await market.run()).toMatchObject({
      status: 'ok',
      totals: { coverage: 1, funnel: { payments: { count: 2 } } },
    })
  })

  it('does not take a payment for a plain transfer when its evidence cannot be read', async () => {
    const market = await shop()
    market.node.pay(yesterday, 'A', 'P', 10_000)
    market.node.intercept = (method, [filter]) =>
      method === 'eth_getTransactionReceipt' || filter?.topics?.[0] === authorizationLog('A').topics[0]
        ? rpcError(-32601, 'not today')
        : undefined
    await market.run()
    expect(await grades(market)).toEqual([])
    expect((await market.wallet('P')).coverage).toBeLessThan(1)
  })

  it('publishes no figure, and no zero, when no node answers', async () => {
    const market = await shop()
    market.node.intercept = () => 'drop'
    expect(await market.run()).toMatchObject({ status: 'failed', totals: { coverage: 0 } })
    const { wallets, sources } = await market.world.published()
    expect(wallets).toMatchObject([{ coverage: 0, transfers: { count: null, volume: null, payers: null } }])
    expect(sources).toContainEqual(expect.objectContaining({ id: 'base-usdc', status: 'failed' }))
    expect(await market.signal('shop.test')).toMatchObject({ points: null })
  })

  it('fails over, but not to a node that lags or serves another chain', async () => {
    const urls = ['base', 'lagging', 'other', 'good'].map((name) => `http://${name}.rpc.test`)
    const market = await shop({ ASSAY_BASE_RPC_URLS: urls.join() })
    const [lagging, other, good] = [new BaseNode(), new BaseNode(), new BaseNode()]
    Object.assign(lagging, { now: hoursBefore(0, 48) })
    Object.assign(other, { now: nightOf(0).getTime(), chainId: 84_532 })
    Object.assign(good, { now: nightOf(0).getTime() })
    for (const [name, node] of Object.entries({ lagging, other, good }))
      market.world.sites[`${name}.rpc.test`] = node.site
    good.pay(yesterday, 'A', 'P', 10_000)
    market.node.intercept = (method) =>
      method === 'eth_getLogs' ? rpcError(-32602, 'Archive requests require a personal token') : undefined
    expect(await market.run()).toMatchObject({
      status: 'ok',
      totals: { coverage: 1, funnel: { payments: { count: 1 } } },
    })
  })

  it('gives up on nodes that hang, after one stretch in which nothing came', async () => {
    const market = await shop()
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true })
    onTestFinished(() => void vi.useRealTimers())
    market.node.intercept = (method) => {
      if (method !== 'eth_getLogs') return undefined
      vi.setSystemTime(Date.now() + 11 * MINUTE_MS)
      return rpcError(-32601, 'too slow')
    }
    expect(await market.run()).toMatchObject({
      status: 'partial',
      problem: expect.stringContaining('too slow'),
    })
    expect(market.node.rangesAsked()).toHaveLength(1)
  })

  it('shows the time that a stalled node has not reached as a gap', async () => {
    const market = await shop()
    market.node.now = hoursBefore(0, 84)
    const { summary } = await market.world.run()
    expect(summary.payments[0]).toMatchObject({
      status: 'partial',
      problem: expect.stringContaining('final block'),
    })
    expect((await market.wallet('P')).coverage).toBeCloseTo(0.5, 1)
  })

  it('passes over a stalled node for one that is up to date, night after night', async () => {
    const market = await shop({ ASSAY_BASE_RPC_URLS: 'http://stalled.rpc.test,http://base.rpc.test' })
    market.world.sites['stalled.rpc.test'] = Object.assign(new BaseNode(), { now: hoursBefore(0, 84) }).site
    await market.run()
    expect(await market.run()).toMatchObject({ status: 'ok', totals: { coverage: 1 } })
  })

  it('stops at its budget, and goes on in the next run', async () => {
    const market = await shop({ ASSAY_RPC_BUDGET: '100' })
    market.node.pay(yesterday, 'A', 'P', 10_000)
    market.node.intercept = (method, [range]) =>
      method === 'eth_getLogs' && range.fromBlock !== range.toBlock
        ? rpcError(-32614, 'eth_getLogs is limited to a 1 range', 413)
        : undefined
    const first = await market.run()
    expect(first).toMatchObject({
      status: 'partial',
      problem: expect.stringContaining('budget of 100 calls'),
    })
    expect(await market.wallet('P')).toMatchObject({ coverage: 1, screening: { funding: 0 } })
    market.world.config.rpcBudget = 10_000
    await market.run()
    expect(await market.wallet('P')).toMatchObject({ coverage: 1, screening: { outflows: 1, funding: 1 } })
  })
})
