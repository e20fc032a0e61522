import { describe, expect, it } from 'vitest'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { freshDatabase } from '@/test/database'
import { SUBMISSION_LIMITS, takeTurn } from './limits'

const { perSenderHour, perHostDay, perDay } = SUBMISSION_LIMITS
const NOW = new Date('2026-01-01T12:00:00Z')
const later = (ms) => new Date(NOW.getTime() + ms)

describe('the rations of submissions', () => {
  it.each([
    ['one sender', perSenderHour, HOUR_MS, (index) => ['me', `${index}.test`]],
    ['one host', perHostDay, DAY_MS, (index) => [`sender ${index}`, 'a.test']],
  ])('hold for %s under a burst, spare others, and refill', async (_, limit, periodMs, who) => {
    const { db } = await freshDatabase()
    const turns = await Promise.allSettled(
      Array.from({ length: limit + 3 }, (_, index) => takeTurn(db, ...who(index), NOW)),
    )
    expect(turns.flatMap(({ reason }) => reason?.status ?? [])).toEqual([429, 429, 429])

    await takeTurn(db, 'another', 'another.test', NOW)
    await expect(takeTurn(db, ...who(0), later(periodMs - 1))).rejects.toMatchObject({
      code: 'too_many_submissions',
      members: { retryAfter: 1 },
    })
    await takeTurn(db, ...who(0), later(periodMs))
  })

  it('hold for everyone together', async () => {
    const { db } = await freshDatabase()
    await db.submissionAttempt.createMany({ data: Array(perDay).fill({ sender: 'x', host: 'x', at: NOW }) })
    await expect(takeTurn(db, 'me', 'a.test', NOW)).rejects.toThrow('2,000 submissions a day in all')
  })

  it("keep no sender's address, and forget after a day", async () => {
    const { db } = await freshDatabase()
    await takeTurn(db, '192.0.2.1', 'old.test', NOW)
    await takeTurn(db, '192.0.2.1', 'new.test', later(DAY_MS))
    expect(await db.submissionAttempt.findMany()).toMatchObject([
      { host: 'new.test', sender: expect.not.stringContaining('192.0.2.1') },
    ])
  })
})
