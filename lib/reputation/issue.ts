import { MINUTE_MS, startOfDay } from '@/lib/core/time'
import { eventsUpTo } from '@/lib/ledger/kept-events'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import { type Cut, readEvents, readHead, within } from '@/lib/ledger/read'
import { FORMULA, POLICY } from '@/lib/protocols/reputation/policy'
import type { Issued, SenderRecord } from '@/lib/protocols/reputation/reports'
import type { Event } from '@/lib/scoring/reputation/events'
import { windowStart } from '@/lib/scoring/reputation/shares'
import type { Bureau } from './bureau'

/** The moment that a report speaks for. Entries that land while it is being made lie past its cut. */
export interface Issue {
  cut: Cut
  now: number
  issued: Issued
  eventsOf(subject: string): Promise<readonly Event[]>
}

/** A report for a past time is dated then, so that it expires when one issued then would have. */
export async function openIssue({ config, db, now: clock }: Bureau, at?: Date): Promise<Issue> {
  const ledger = await readHead(db)
  const time = at ?? clock()
  const cut = { seq: ledger.seq, at }
  return {
    cut,
    eventsOf: (subject) => (at ? readEvents(db, subject, cut) : eventsUpTo(db, subject, ledger)),
    now: time.getTime(),
    issued: {
      formula_version: FORMULA.version,
      policy_version: POLICY.version,
      ledger,
      bureau: config.publicUrl,
      issued_at: time.toISOString(),
      expires_at: new Date(time.getTime() + POLICY.reportMinutes * MINUTE_MS).toISOString(),
      ...(at && { reissued_at: clock().toISOString() }),
    },
  }
}

/** From the start of a day, and never for a chosen time: either would show to the second when an anchor made a call. */
async function countRequests(
  { db }: Bureau,
  { cut, now }: Issue,
  sender: string,
): Promise<number | undefined> {
  if (cut.at) return undefined
  const party = (await loadPseudonyms(db)).anchor(sender)
  const since = startOfDay(windowStart(now))
  const [requests] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(*)::float8 FROM ledger
    WHERE party = ${party} AND action = 'fact' AND ended_at >= ${since} AND ${within(cut)}`
  return requests?.count
}

export async function senderRecordOf(
  bureau: Bureau,
  issue: Issue,
  sender: string,
  classes: SenderRecord['classes'],
): Promise<SenderRecord> {
  return {
    window_days: POLICY.recordDays,
    threshold_refusers: POLICY.thresholdRefusers,
    witnessed_requests: await countRequests(bureau, issue, sender),
    classes,
  }
}
