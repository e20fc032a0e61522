import { expect, test } from 'vitest'
import { MINUTE_MS } from '@/lib/core/time'
import { cleanUpLater } from '@/test/clean-up'
import { freshDatabase } from '@/test/database'
import { spend } from './allowances'
import { openDatabase } from './client'

test('one allowance holds for several connections at once, and comes back with its window', async () => {
  const { url, db } = await freshDatabase()
  const other = openDatabase(url)
  cleanUpLater(() => other.$disconnect())
  const allowance = { of: ['test'], limit: 7, perMs: 5 * MINUTE_MS, refusal: 'Seven at most.' }
  const now = new Date()

  const tries = await Promise.allSettled(
    Array.from({ length: 30 }, (_, index) => spend(index % 2 ? db : other, allowance, now)),
  )
  expect(tries.filter(({ status }) => status === 'fulfilled')).toHaveLength(7)
  expect(tries.find(({ status }) => status === 'rejected').reason).toMatchObject({
    status: 429,
    message: 'Seven at most. Try again in 5 minutes.',
    members: { retryAfter: 300 },
  })
  await expect(spend(db, { ...allowance, of: ['another'] }, now)).resolves.toBeUndefined()
  await expect(spend(db, allowance, new Date(now.getTime() + allowance.perMs))).resolves.toBeUndefined()
})
