import { digestOf } from '@/lib/core/digest'
import { Refusal } from '@/lib/core/errors'
import { plural } from '@/lib/core/text'
import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from './client'

interface Allowance {
  /** What is limited and for whom, such as `['retests', serviceId]`. Only its digest is stored. */
  of: (string | number)[]
  limit: number
  perMs: number
  /** A sentence that states the limit. */
  refusal: string
}

function describeWait(ms: number): string {
  if (ms <= 2 * MINUTE_MS) return `${Math.ceil(ms / 1000)} s`
  if (ms <= 2 * HOUR_MS) return plural(Math.ceil(ms / MINUTE_MS), 'minute')
  return plural(Math.ceil(ms / HOUR_MS), 'hour')
}

export function tooSoon(refusal: string, waitMs: number): Refusal {
  return new Refusal(429, 'too_many_requests', `${refusal} Try again in ${describeWait(waitMs)}.`, {
    retryAfter: Math.ceil(waitMs / 1000),
  })
}

/** Draws on an allowance that all processes share, or refuses. In a transaction, a rollback gives it back. */
export async function spend(db: Queries, allowance: Allowance, now: Date, cost = 1): Promise<void> {
  const { of, limit, perMs, refusal } = allowance
  const [row] = await db.$queryRaw<{ used: number; resetsAt: Date }[]>`
    INSERT INTO allowances AS old (key, used, resets_at)
    VALUES (${digestOf(JSON.stringify(of))}, ${cost}, ${new Date(now.getTime() + perMs)})
    ON CONFLICT (key) DO UPDATE SET
      used = CASE WHEN old.resets_at <= ${now} THEN excluded.used ELSE least(old.used, ${limit}) + excluded.used END,
      resets_at = CASE WHEN old.resets_at <= ${now} THEN excluded.resets_at ELSE old.resets_at END
    RETURNING used, resets_at AS "resetsAt"`
  if (row && row.used > limit) throw tooSoon(refusal, row.resetsAt.getTime() - now.getTime())
}
