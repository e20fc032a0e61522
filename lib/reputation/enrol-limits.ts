// Nothing leaves the ledger, so what one party can put into it in a day is bounded.
import { Refusal } from '@/lib/core/errors'
import { addDays } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { ownerOf } from '@/lib/protocols/service-id'
import type { EnrolmentRecord } from './enrolments'

/** The times are in order. */
function requireTurn(times: Date[], most: number, now: Date, rule: string): void {
  const oldest = times.at(-most)
  const opensAt = oldest && addDays(oldest, 1)
  if (!opensAt || opensAt <= now) return
  const retryAfter = Math.ceil((opensAt.getTime() - now.getTime()) / 1000)
  throw new Refusal(429, 'too_many_enrolments', `${rule} Try again at ${opensAt.toISOString()}.`, {
    retryAfter,
  })
}

/** When each of an anchor's subjects first enrolled, if that was after `since`. */
async function newcomersOf(db: Queries, anchor: string, since: Date): Promise<Date[]> {
  const rows = await db.$queryRaw<{ subject: string; at: Date }[]>`
    SELECT subject, min(at) AS at FROM ledger
    WHERE action = 'enrolled' AND right('.' || subject, ${anchor.length + 1}::int) = ${`.${anchor}`}
    GROUP BY subject HAVING min(at) > ${since} ORDER BY 2`
  return rows.filter(({ subject }) => ownerOf(subject) === anchor).map(({ at }) => at)
}

export async function requireTurnToDeclare(
  db: Queries,
  subject: string,
  { entries }: EnrolmentRecord,
  now: Date,
): Promise<void> {
  if (entries.length > 0) {
    const times = entries.filter(({ action }) => action !== 'withdrew').map(({ at }) => new Date(at))
    return requireTurn(
      times,
      LIMITS.actsPerDay,
      now,
      `An agent may enrol or amend ${LIMITS.actsPerDay} times in a day.`,
    )
  }
  const [anchor, most] = [ownerOf(subject), LIMITS.newSubjectsPerDay]
  const times = await newcomersOf(db, anchor, addDays(now, -1))
  requireTurn(times, most, now, `${most} new agents under ${anchor} may enrol in a day.`)
}
