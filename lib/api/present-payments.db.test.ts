import { expect, it } from 'vitest'
import { BASE } from '@/lib/core/networks'
import { listDemand } from '@/lib/queries/demand'
import { readEcosystem } from '@/lib/queries/ecosystem'
import { latestEdition } from '@/lib/queries/edition'
import { listPayers, listPurchases } from '@/lib/queries/payers'
import { addressOf } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'
import { presentDemand, presentEcosystem, presentWallet } from './present-payments'
import { requireWallet } from './wallet'

const ALL = { offset: 0, limit: 50 }
const walletId = (name) => ({ network: BASE, address: addressOf(name) })

async function readerOf({ world: { db } }) {
  const edition = await latestEdition(db)
  return {
    db,
    edition,
    demand: async (service) => (await listDemand(db, edition, service))?.map(presentDemand) ?? null,
    wallet: async (name) => presentWallet(await requireWallet(db, edition, walletId(name)), [], edition),
    ecosystem: async () => presentEcosystem(await readEcosystem(db, edition), edition, ALL),
  }
}

it('gives null for what could not be read, and zero for what was read and empty', async () => {
  const market = await Market.create()
  market.sell('http://quiet.test/paid', 'P', 10_000)
  const node = market.world.sites['base.rpc.test']
  market.world.sites['base.rpc.test'] = () => ({ status: 403 })
  await market.run()
  const blind = await readerOf(market)
  expect(await blind.demand('quiet.test')).toMatchObject([
    { blindSpot: 'not_read', funnel: null, credited: null, weightedPayers: null },
  ])
  expect((await blind.wallet('P')).seller).toMatchObject({ coverage: 0, funnel: null, prices: null })
  expect((await blind.ecosystem()).networks.map(({ funnel }) => funnel)).toEqual([null, null])

  market.world.sites['base.rpc.test'] = node
  await market.run()
  const seeing = await readerOf(market)
  expect(await seeing.demand('quiet.test')).toMatchObject([
    { blindSpot: null, isLowerBound: false, funnel: { transfers: { count: 0 } } },
  ])
  expect((await seeing.ecosystem()).history).toMatchObject([
    { networks: [] },
    { networks: [{ transfers: 0 }] },
  ])
})

it('pages and filters payers, and names a wallet by the service that is credited with it', async () => {
  const market = await Market.create()
  market.sell('http://seller.test/paid', 'P', 10_000)
  await market.run()
  market.sell('http://borrower.test/paid', 'P', 10_000)
  for (const [payer, amount] of Object.entries({ A: 30_000, B: 20_000, P: 10_000 }))
    market.node.pay(hoursBefore(1, 5), payer, 'P', amount)
  await market.run()

  const { db, edition, demand, ecosystem } = await readerOf(market)
  expect(await listPayers(db, edition, walletId('P'), { offset: 1, limit: 1 })).toMatchObject({
    total: 3,
    payers: [{ payer: addressOf('B'), independent: { count: 1, volume: '20000' } }],
  })
  expect(await listPayers(db, edition, { ...walletId('P'), rule: 'self_payment' }, ALL)).toMatchObject({
    total: 1,
    payers: [{ payer: addressOf('P'), independent: { count: 0 } }],
  })
  const named = { services: [{ id: 'seller.test', tie: 'first' }], serviceCount: 1 }
  expect((await listPurchases(db, edition, walletId('A'), ALL)).purchases).toMatchObject([{ wallet: named }])
  expect((await ecosystem()).topWallets).toMatchObject([named])
  expect(await demand('borrower.test')).toMatchObject([{ blindSpot: 'not_credited', funnel: null }])
})

it('reads an edition from before payments were read, and marks the run that first reads them', async () => {
  const market = await Market.create()
  market.sell('http://seller.test/paid', 'P', 10_000)
  await market.run()
  await market.world.db.$executeRaw`UPDATE runs SET summary = summary - 'payments' - 'prices'`
  await market.world.db.walletRating.deleteMany()
  const old = await readerOf(market)
  expect(await old.demand('seller.test')).toBeNull()
  expect(await old.ecosystem()).toMatchObject({ networks: [], prices: null, history: [{ networks: [] }] })
  await expect(old.wallet('P')).rejects.toMatchObject({ status: 404, code: 'not_read' })

  await market.run()
  await market.run()
  const { history } = await (await readerOf(market)).ecosystem()
  expect(history.map(({ added }) => added)).toEqual([[], ['base-usdc'], []])
})
