import { digestOf } from '@/lib/core/digest'
import { Refusal } from '@/lib/core/errors'
import { formatCount } from '@/lib/core/text'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { type Database, LOCKS } from '@/lib/db/client'

/** Each submission makes us send requests to a stranger, so they are rationed three ways. */
export const SUBMISSION_LIMITS = { perSenderHour: 20, perHostDay: 30, perDay: 2000 }

/** Takes one turn from each ration, or refuses. */
export async function takeTurn(db: Database, sender: string, host: string, now: Date): Promise<void> {
  const { perSenderHour, perHostDay, perDay } = SUBMISSION_LIMITS
  const attempt = { sender: digestOf(sender), host, at: now }
  const rations = [
    { limit: perSenderHour, perMs: HOUR_MS, per: 'an hour from one address', of: { sender: attempt.sender } },
    { limit: perHostDay, perMs: DAY_MS, per: 'a day for one host', of: { host } },
    { limit: perDay, perMs: DAY_MS, per: 'a day in all', of: {} },
  ]
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.submissions})`
    await tx.submissionAttempt.deleteMany({ where: { at: { lte: new Date(now.getTime() - DAY_MS) } } })
    for (const { limit, perMs, per, of } of rations) {
      const nextToExpire = await tx.submissionAttempt.findFirst({
        where: { ...of, at: { gt: new Date(now.getTime() - perMs) } },
        orderBy: { at: 'desc' },
        skip: limit - 1,
      })
      if (!nextToExpire) continue
      throw new Refusal(
        429,
        'too_many_submissions',
        `We take ${formatCount(limit)} submissions ${per}. Please try again later.`,
        { retryAfter: Math.ceil((nextToExpire.at.getTime() + perMs - now.getTime()) / 1000) },
      )
    }
    await tx.submissionAttempt.create({ data: attempt })
  })
}
