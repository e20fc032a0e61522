import { describe, expect, it } from 'vitest'
import { groupBy, sum } from '@/lib/core/collections'
import { Clock, unixSeconds } from '../clock'
import { FAVOURITES } from './customers'
import { eventsBetween, OPENING_DAY } from './story'

const clock = new Clock()
const timeOf = (night) => unixSeconds(clock.startOf(night))
const between = (from, to) => eventsBetween(clock, timeOf(from), timeOf(to))
const nights = Array.from({ length: 70 }, (_, night) => night)
const days = nights.map((night) => between(night, night + 1))

function purchasesInWeekBefore(night) {
  return days
    .slice(night - 7, night)
    .flatMap((events, day) => events.filter(({ act }) => act.buyer).map(({ act }) => ({ ...act, day })))
}

function standing(purchases) {
  const count = (key) => groupBy(purchases, key).size
  const spend = sum(purchases.map(({ route }) => route.price))
  const breadth = 0.6 * Math.min(1, (count(({ service }) => service.host) - 1) / 2)
  return Math.min(1, spend / 250_000) * (0.1 + breadth + 0.3 * Math.min(1, (count(({ day }) => day) - 1) / 3))
}

it('gives each event a second of its own, in order', () => {
  const times = [...between(OPENING_DAY, 0), ...days.flat()].map(({ time }) => time)
  expect(times).toEqual([...new Set(times)].sort((one, other) => one - other))
})

it('makes up only a week of trade after a long absence, but every milestone', () => {
  const older = between(OPENING_DAY, 60).filter(({ time }) => time < timeOf(53))
  expect(older.filter(({ act }) => act.buyer)).toEqual([])
  expect(older.filter(({ time }) => time > timeOf(0))).toHaveLength(3)
})

describe('in any week', () => {
  const weeks = nights.slice(7).map(purchasesInWeekBefore)

  it('the favourites, and no others, have ten payers of standing on that week alone', () => {
    for (const week of weeks) {
      const byBuyer = groupBy(week, ({ buyer }) => buyer)
      const ofStanding = week.filter(({ buyer }) => standing(byBuyer.get(buyer)) >= 0.5)
      const popular = [...groupBy(ofStanding, ({ service }) => service.host)]
        .filter(([, purchases]) => groupBy(purchases, ({ buyer }) => buyer).size >= 10)
        .map(([host]) => host)
      expect(popular.sort()).toEqual(FAVOURITES.toSorted())
    }
  })

  it('each character has trade', () => {
    const characters = ['voicevireo', 'shutterslug', 'walletwick', 'chartchough', 'runrabbet', 'railruff']
    const wallets = ['api.tickerloom', 'tokentern', 'keykestrel', 'api.folioflint', 'bulk.folioflint']
    for (const week of weeks) {
      const hosts = week.map(({ service }) => service.host.replace(/\.test$/, ''))
      expect(hosts).toEqual(expect.arrayContaining([...characters, ...wallets]))
    }
  })
})
