import { beforeAll, describe, expect, it } from 'vitest'
import { BASE } from '@/lib/core/networks'
import { addressOf } from '@/test/base-node'
import { correct, reverse } from '@/test/database-corrections'
import { hoursBefore, Market } from '@/test/database-market'
import { Site } from '@/test/database-site'
import { nightOf } from '@/test/database-world'
import { loadQuotedWallets } from './market'

const market = await Market.create()
const { node, world } = market
const { db } = world
const site = await Site.open({}, world)

const SHOPS = {
  'lender.test': 'L',
  'borrower.test': 'L',
  'one.test': 'X',
  'two.test': 'X',
  'a.mall.test': 'M',
  'b.mall.test': 'M',
  'swarm.test': 'S',
  'funder.test': 'F',
  'refunder.test': 'R',
}
const SWARM = [...'01234'].map((index) => `bee${index}`)
const RULED_AT = hoursBefore(0, 20)

async function sign(service, wallet, data = {}) {
  const { id: accountId } = await site.user()
  const proof = { accountId, subject: service, kind: 'wallet', holds: addressOf(wallet), network: 'eip155' }
  return db.proof.create({ data: { ...proof, state: 'verified', createdAt: nightOf(0), ...data } })
}

function reinstate(service, payer, rule) {
  const pair = { network: BASE, wallet: addressOf(SHOPS[service]), payer: addressOf(payer) }
  return correct(db, service, { kind: 'exclusion', ...pair, rule, until: new Date(RULED_AT).toISOString() })
}

/** Runs a night, and gives what it found for each shop. */
async function night() {
  await market.run()
  const shops = Object.entries(SHOPS).map(async ([id, wallet]) => {
    const [demand, payers] = [await market.demand(id), await market.payersOf(wallet)]
    const { evidence } = await world.service(id)
    return [
      id,
      { ...demand, tie: demand.wallets[0].tie, payers, evidence, wallet: await market.wallet(wallet) },
    ]
  })
  return Object.fromEntries(await Promise.all(shops))
}

const demandOf = async (id) => (await site.call(`GET /api/v1/services/${id}`)).data.demand[0]
let [before, after, undone, swarmCase, published, quoted] = []

beforeAll(async () => {
  for (const [id, wallet] of Object.entries(SHOPS)) market.sell(`http://${id}/paid`, wallet, 100_000)
  const pay = (hours, payer, wallet) => node.pay(hoursBefore(0, hours), payer, wallet, 100_000)
  for (const bee of SWARM) node.transfer(hoursBefore(0, 72), 'hive', bee, 200_000)
  node.transfer(hoursBefore(0, 71), 'F', 'friend', 100_000)
  pay(26, 'regular', 'R')
  node.transfer(hoursBefore(0, 25), 'R', 'regular', 100_000)
  for (const wallet of 'LXM') for (const payer of ['ann', 'tester']) pay(24, payer, wallet)
  for (const bee of SWARM) pay(22, bee, 'S')
  pay(21, 'friend', 'F')
  // On the same UTC day as its first payment, but after the ruling's time.
  pay(19, 'bee0', 'S')
  // Two more refunds, after which all three are called a loop.
  for (const hours of [18, 16]) {
    node.pay(hoursBefore(0, hours), 'regular', 'R', hours)
    node.transfer(hoursBefore(0, hours - 1), 'R', 'regular', hours)
  }
  before = await night()

  const { id: proofId } = await sign('lender.test', 'L')
  await sign('one.test', 'X', { network: 'eip155:1' })
  await sign('two.test', 'X', { state: 'lapsed' })
  const declaration = { serviceId: 'a.mall.test', proofId, declaredAt: nightOf(0) }
  await db.testWallet.create({ data: { ...declaration, address: addressOf('tester') } })
  await db.testWallet.create({ data: { ...declaration, address: addressOf('ann'), removedAt: nightOf(0) } })
  swarmCase = await reinstate('swarm.test', 'bee0', 'common_funder')
  await reinstate('swarm.test', 'bee1', 'loop')
  await reinstate('funder.test', 'friend', 'seller_funded')
  await reinstate('refunder.test', 'regular', 'refunded')
  after = await night()
  published = await demandOf('a.mall.test')
  quoted = await loadQuotedWallets(db, BASE, [addressOf('L')], nightOf(1))

  await reverse(db, swarmCase)
  await db.proof.update({ where: { id: proofId }, data: { state: 'withdrawn' } })
  undone = await night()
})

describe('a wallet proof', () => {
  it('takes the credit from a borrower for as long as it holds', () => {
    const ties = (shops) => [
      shops['lender.test'].tie,
      shops['borrower.test'].tie,
      shops['lender.test'].credited.count,
    ]
    expect([before, after, undone].map(ties)).toEqual([
      ['shared', 'shared', 0],
      ['signed', 'elsewhere', 2],
      ['shared', 'shared', 0],
    ])
    expect(quoted.get(addressOf('L')).ties.get('lender.test')).toBe('signed')
  })

  it('signs nothing if it holds on another chain, or has lapsed', () => {
    expect([after['one.test'].tie, after['two.test'].tie]).toEqual(['shared', 'shared'])
  })
})

describe('a test wallet', () => {
  it("leaves its own service's credit, which says so", () => {
    expect(published).toMatchObject({
      funnel: { independent: { count: 2 } },
      shared: { count: 1 },
      testPayments: { count: 1, volume: '100000', payers: 1 },
      weightedPayers: expect.closeTo(before['a.mall.test'].weightedPayers / 2),
    })
  })

  it('changes nothing for a service that shares the wallet', () => {
    const { shared, weightedPayers, funnel, testPayments } = before['b.mall.test']
    expect(after['b.mall.test']).toMatchObject({ shared, weightedPayers, testPayments, wallet: { funnel } })
  })

  it('is none in demand that an older release stored', async () => {
    await db.$executeRaw`UPDATE service_demand SET demand = demand - '{testPayments, weightedTestPayers, corrections}'::text[]`
    await db.$executeRaw`
      UPDATE service_ratings SET evidence = evidence - '{ownerProofs, corrections, isCategoryCorrected, upheldComplaints}'::text[]`
    expect(await demandOf('b.mall.test')).toMatchObject({ shared: { count: 2 }, testPayments: { count: 0 } })
  })
})

describe('a corrected exclusion', () => {
  it("frees one payer's payments so far, and neither its later ones nor the rest of its swarm", () => {
    const freed = (shops) => shops['swarm.test'].payers.map(({ independentCount }) => independentCount)
    expect([before, after, undone].map(freed)).toEqual([
      [0, 0, 0, 0, 0],
      [1, 0, 0, 0, 0],
      [0, 0, 0, 0, 0],
    ])
    expect(after['swarm.test']).toMatchObject({
      credited: { count: 1 },
      weightedPayers: 0.04,
      excluded: { common_funder: { count: 5, payers: 5 } },
    })
    expect(after['swarm.test'].payers[0]).toMatchObject({ standing: 0.04, exclusions: [{ count: 1 }] })
  })

  it('is named in the evidence until it is reversed', () => {
    const isNamed = (shops) => shops['swarm.test'].evidence.corrections.includes(swarmCase)
    expect([before, after, undone].map(isNamed)).toEqual([false, true, false])
  })

  it('does not leave the same money to the next rule', () => {
    expect([before, after].map((shops) => Object.keys(shops['funder.test'].excluded))).toEqual([
      ['seller_funded'],
      [],
    ])
  })

  it('holds when later refunds give the rule another name', () => {
    const looped = (shops) => shops['refunder.test'].excluded.loop.volume
    expect([before, after].map(looped)).toEqual(['100034', '34'])
  })
})
