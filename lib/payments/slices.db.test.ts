import { expect, it } from 'vitest'
import { DAY_MS } from '@/lib/core/time'
import { freshDatabase } from '@/test/database'
import { pruneTransfers } from './prune'
import { readFlows } from './stored-flows'
import { notePayers, storeTransfers } from './transfers'

const { db } = await freshDatabase()
const dayAt = (day) => Date.UTC(2026, 0, 1, 12) + day * DAY_MS

/** Steps as in '3 A pays P', which happens on the third day. Each is named by its text. */
async function store(network, steps) {
  const transfers = steps.map((step, index) => {
    const [day, sender, verb, recipient] = step.split(' ')
    const [at, evidence] = [dayAt(day), { pays: 'eip3009', tips: 'plain' }[verb] ?? null]
    const transaction = `${step.replaceAll(' ', '-')}#${index}`
    return { transaction, index, position: at, at, sender, recipient, amount: 5n, evidence, payer: sender }
  })
  await storeTransfers(db, network, transfers)
  await notePayers(db, network, ['P'])
}

async function kept(network) {
  const rows = await db.transfer.findMany({ where: { network }, orderBy: { index: 'asc' } })
  return rows.map(({ transaction }) => transaction.split('#')[0].replaceAll('-', ' '))
}

it('drops months of transfers a slice at a time, but for those that set up a payer who still pays', async () => {
  const founding = ['2 H sends G', '3 G sends F', '4 F sends A', '4 F tips B', '8 E sends F', '9 F sends C']
  const recent = ['71 A pays P', '71 B pays P', '72 C pays P', '99 P sends T']
  const expired = [
    ...['1 I sends H', '6 F sends A', '10 E sends F', '4 F sends Gone', '5 Gone pays P'],
    ...['5 A pays P', '5 B pays P', '9 C pays P', '40 A pays P', '70 A pays P', '70 P sends T'],
  ]
  await store('one', [...founding, ...recent, ...expired])
  await store('another', expired)
  for (const _ of ['once', 'again']) {
    await pruneTransfers(db, 'one', { asOf: new Date(dayAt(100)), keptDays: 30 }, 2)
    expect(await kept('one')).toEqual([...founding, ...recent])
  }
  expect(await kept('another')).toEqual(expired)
})

it('reads the same flows in slices of any size', async () => {
  const steps = [
    '1 F sends A',
    ...Array(7).fill('2 A pays P'),
    '2 B pays P',
    '3 A pays P',
    '9 A pays P',
    '9 P sends T',
  ]
  await store('sliced', steps)
  const read = async (size) => {
    const slices = []
    for await (const flows of readFlows(db, 'sliced', { windowStart: new Date(0), reinstatements: [] }, size))
      slices.push([...flows])
    return slices
  }
  const [[whole], sliced] = [await read(100), await read(1)]
  expect(whole.map(({ count }) => count)).toEqual([1, 7, 1, 1, 1, 1])
  expect(whole[1].transactions).toEqual([1, 2, 3, 4, 5].map((index) => `2-A-pays-P#${index}`))
  expect(sliced.map(({ length }) => length)).toEqual([1, 2, 1, 2, 0])
  expect(sliced.flat()).toEqual(whole)
})
