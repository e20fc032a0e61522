import { describe, expect, it } from 'vitest'
import { addressOf, rpcError } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'

const yesterday = hoursBefore(0, 24)

describe('following the money', () => {
  it('closes a ring of 30 hops that no listing names, and cites every hop', async () => {
    // A whole backfill takes 84 calls here, so the budget would not allow one for each hop.
    const market = await Market.create({ ASSAY_RPC_BUDGET: '1500' })
    market.node.intercept = (method, [range]) =>
      method === 'eth_getLogs' && range.toBlock - range.fromBlock >= 4
        ? rpcError(-32614, 'limited to a 4 range')
        : undefined
    market.sell('http://ring.test/paid', 'P', 10_000)
    const hops = ['P', ...Array.from({ length: 29 }, (_, hop) => `hop${hop}`)]
    const links = hops
      .slice(1)
      .map((to, index) => market.node.transfer(hoursBefore(0, 60 - index), hops[index], to, 10_000))
    const payment = market.node.pay(yesterday, hops.at(-1), 'P', 10_000)
    await market.run()
    const [payer] = await market.payersOf('P')
    expect(payer.exclusions).toEqual([
      {
        rule: 'loop',
        count: 1,
        volume: '10000',
        payments: [payment],
        via: hops.slice(0, -1).map(addressOf),
        links,
      },
    ])
    expect((await market.wallet('P')).screening).toEqual({ outflows: 1, funding: 1 })
  })

  it('finds a swarm behind two layers of funders, but not one behind a named exchange', async () => {
    const market = await Market.create({ ASSAY_EXCHANGE_ADDRESSES: addressOf('exchange') })
    for (const [seller, root] of [
      ['P', 'root'],
      ['Q', 'exchange'],
    ]) {
      market.sell(`http://${seller.toLowerCase()}.test/paid`, seller, 10_000)
      for (let index = 0; index < 6; index++) {
        market.node.transfer(hoursBefore(0, 300), root, `${seller}mid${index}`, 20_000)
        market.node.transfer(hoursBefore(0, 200), `${seller}mid${index}`, `${seller}leaf${index}`, 20_000)
        market.node.pay(yesterday, `${seller}leaf${index}`, seller, 10_000)
      }
    }
    await market.run()
    expect((await market.wallet('P')).excluded).toEqual({
      common_funder: { count: 6, volume: '60000', payers: 6 },
    })
    expect((await market.wallet('Q')).excluded).toEqual({})
  })

  it('still knows a swarm when its funding is more than 30 days old', async () => {
    const market = await Market.create()
    market.sell('http://shop.test/paid', 'P', 10_000)
    for (let index = 0; index < 5; index++) {
      market.node.transfer(hoursBefore(0, 72), 'root', `mid${index}`, 90_000)
      market.node.transfer(hoursBefore(0, 48), `mid${index}`, `leaf${index}`, 90_000)
      for (const night of [0, 20, 40]) market.node.pay(hoursBefore(night, 24), `leaf${index}`, 'P', 10_000)
    }
    for (const night of [0, 20, 40]) await market.run(night)
    expect((await market.wallet('P')).excluded).toMatchObject({ common_funder: { count: 5 } })
  })

  it('sees on its first night that buyers were paying before a rival sent them the price', async () => {
    const market = await Market.create()
    market.sell('http://shop.test/paid', 'P', 1000)
    for (let index = 0; index < 8; index++) {
      market.node.pay(hoursBefore(0, 12 * 24), `buyer${index}`, 'P', 1000)
      market.node.transfer(hoursBefore(0, 10 * 24), 'rival', `buyer${index}`, 1000)
      market.node.pay(yesterday, `buyer${index}`, 'P', 1000)
    }
    await market.run()
    expect((await market.wallet('P')).funnel.independent.payers).toBe(8)
  })

  it('stops reading a funder that turns out to be an exchange, and links nobody through it', async () => {
    const market = await Market.create()
    market.sell('http://shop.test/paid', 'P', 10_000)
    for (let index = 0; index < 301; index++)
      market.node.transfer(hoursBefore(0, 72), `user${index}`, 'X', 5_000_000)
    market.node.transfer(hoursBefore(0, 72), 'P', 'X', 1_000_000)
    market.node.transfer(hoursBefore(0, 48), 'X', 'A', 1_000_000)
    market.node.pay(yesterday, 'A', 'P', 10_000)
    await market.run()
    await market.run()
    expect((await market.wallet('P')).funnel.independent.count).toBe(1)
    expect(await market.world.db.watch.findMany({ where: { isBusy: true } })).toMatchObject([
      { address: addressOf('X') },
    ])
    expect(await market.world.db.watch.count()).toBeLessThan(10)
  })
})

describe('credit', () => {
  it('totals a shared wallet once, matches a price that only one endpoint has, and shares one that two have', async () => {
    const market = await Market.create()
    market.sell('http://one.example.test/paid', 'P', 10_000)
    market.sell('http://two.example.test/paid', 'P', 50_000)
    market.sell('http://three.example.test/paid', 'P', 50_000)
    market.node.pay(yesterday, 'A', 'P', 10_000)
    market.node.pay(yesterday, 'B', 'P', 50_000)
    const { totals } = await market.run()
    expect(totals.funnel.independent.volume).toBe('60000')
    expect((await market.world.published()).wallets).toMatchObject([
      { transfers: { count: 2, volume: '60000', payers: 2 } },
    ])
    const matches = (await market.wallet('P')).prices.map(({ amount, endpoints }) => [
      amount,
      endpoints.map(({ service }) => service),
    ])
    expect(Object.fromEntries(matches)).toEqual({
      10000: ['one.example.test'],
      50000: ['three.example.test', 'two.example.test'],
    })
    expect(await market.demand('one.example.test')).toMatchObject({
      credited: { volume: '10000' },
      shared: { volume: '0' },
    })
    const [two, three] = [await market.demand('two.example.test'), await market.demand('three.example.test')]
    expect(two).toMatchObject({ credited: { volume: '0' }, shared: { volume: '50000' } })
    expect(two.weightedPayers + three.weightedPayers).toBeCloseTo(
      Number((await market.payersOf('P'))[1].standing),
    )
  })

  it('credits the domain that quoted a wallet first, and none on a tie', async () => {
    const market = await Market.create()
    market.sell('http://owner.test/paid', 'P', 50_000)
    market.sell('http://twin-a.test/paid', 'Q', 50_000)
    market.sell('http://twin-b.test/paid', 'Q', 50_000)
    for (const wallet of ['P', 'Q']) market.node.pay(yesterday, 'A', wallet, 50_000)
    await market.run()
    const before = await market.signal('owner.test')
    market.sell('http://borrower.test/paid', 'P', 50_000)
    market.sell('http://borrower.test/paid/too', 'A', 50_000)
    await market.run()
    expect(before.points).toBeGreaterThan(0)
    expect(await market.signal('owner.test')).toEqual(before)
    expect((await market.wallet('P')).services).toEqual([
      { id: 'owner.test', tie: 'first' },
      { id: 'borrower.test', tie: 'elsewhere' },
    ])
    for (const id of ['borrower.test', 'twin-a.test', 'twin-b.test'])
      expect((await market.signal(id)).points).toBe(0)
    expect((await market.demand('twin-a.test')).wallets).toMatchObject([{ tie: 'shared' }])
  })

  it.each([
    ['eip155:8453', { 'holder.test': 'signed', 'squatter.test': 'elsewhere' }, '70000'],
    ['eip155:1', { 'holder.test': 'elsewhere', 'squatter.test': 'first' }, '0'],
  ])(
    'lets the wallet of a proven identity on %s outrank the first to quote it only on its own chain',
    async (network, ties, credited) => {
      const market = await Market.create()
      market.sell('http://squatter.test/paid', 'P', 50_000)
      market.node.pay(yesterday, 'A', 'P', 70_000)
      await market.run()
      market.sell('http://holder.test/paid', 'P', 50_000)
      const { identity, identityClaim } = market.world.db
      const agent = { network, agentId: 0 }
      await identity.create({
        data: {
          ...agent,
          owner: addressOf('P'),
          wallet: addressOf('P'),
          block: 0,
          uriForm: 'empty',
          uriDigest: '',
        },
      })
      await identityClaim.create({
        data: { ...agent, serviceId: 'holder.test', finding: 'confirmed', provenAt: new Date(yesterday) },
      })
      await market.run()
      expect(Object.fromEntries((await market.wallet('P')).services.map(({ id, tie }) => [id, tie]))).toEqual(
        ties,
      )
      expect((await market.demand('holder.test')).credited.volume).toBe(credited)
      expect((await market.world.service('holder.test')).evidence.provenIdentity).toBe(true)
    },
  )

  it('credits no payment that fits no quoted price', async () => {
    const market = await Market.create()
    market.sell('http://exact.test/paid', 'P', 50_000)
    market.sell('http://upto.test/paid', 'Q', 50_000, 'upto')
    for (const wallet of ['P', 'Q'])
      for (const amount of [30_000, 70_000]) market.node.pay(yesterday, 'A', wallet, amount)
    await market.run()
    expect((await market.demand('exact.test')).credited.volume).toBe('0')
    expect((await market.demand('upto.test')).credited.volume).toBe('30000')
  })

  it('keeps the history of a rotating payTo, and calls its sales not measurable', async () => {
    const market = await Market.create()
    for (const wallet of ['P1', 'P2', 'P3']) {
      market.sell('http://rotating.test/paid', wallet, 10_000)
      await market.run()
    }
    const { wallets, isRotating } = await market.demand('rotating.test')
    expect([isRotating, wallets.map(({ address }) => address)]).toEqual([
      true,
      ['P3', 'P2', 'P1'].map(addressOf),
    ])
    expect(await market.signal('rotating.test')).toMatchObject({
      points: null,
      finding: expect.stringContaining('cannot be measured'),
    })
  })

  it('knows who quoted first from probes made before payments were read', async () => {
    const market = await Market.create()
    market.sell('http://owner.test/paid', 'P', 50_000)
    await market.run()
    await market.world.db.quote.deleteMany()
    await market.world.db.instance.updateMany({ data: { quotesRunId: 0 } })
    market.sell('http://borrower.test/paid', 'P', 50_000)
    await market.run()
    expect((await market.demand('owner.test')).wallets).toMatchObject([{ tie: 'first' }])
  })
})
