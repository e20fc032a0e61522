import { expect, it } from 'vitest'
import { BaseNode } from '@/test/base-node'
import { Market } from '@/test/database-market'
import { excludedShares, measure } from './measure'
import { plantedStory } from './trials'

it('excludes as much when it has to find the transfers on a chain as when it is handed them', async () => {
  const story = plantedStory(103)
  const market = await Market.create(
    { ASSAY_EXCHANGE_ADDRESSES: story.namedExchange },
    new BaseNode((block) => block * 60),
  )
  for (const { host, wallet, price, isLate } of story.shops)
    if (!isLate) market.sell(`http://${host}/paid`, wallet, price)
  for (const { at, from, to, amount, isPayment } of story.movements.toSorted(
    (one, other) => one.at - other.at,
  ))
    market.node[isPayment ? 'pay' : 'transfer'](at, from, to, amount)
  expect(await market.run()).toMatchObject({ status: 'ok' })

  const found = excludedShares(story, await market.world.db.payerRating.findMany())
  const ideal = excludedShares(story, measure(story).payers)
  expect(found).toEqual(
    Object.fromEntries(Object.entries(ideal).map(([kind, share]) => [kind, expect.closeTo(share, 2)])),
  )
}, 180_000)
