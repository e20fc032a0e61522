import type { Queries } from '@/lib/db/client'
import { type EnrolmentEntry, readEnrolmentEntries } from '@/lib/ledger/read'
import { ownerOf } from '@/lib/protocols/service-id'
import { type Enrolment, type EnrolmentAct, enrolmentOf } from '@/lib/scoring/reputation/enrolment'
import { eventOf } from '@/lib/scoring/reputation/events'

export interface EnrolmentRecord extends Enrolment {
  entries: EnrolmentEntry[]
}

/** A function that gives where any of these subjects stands. */
export async function loadEnrolments(
  db: Queries,
  subjects: string[],
  now: Date,
): Promise<(subject: string) => EnrolmentRecord> {
  const recordOf = (entries: EnrolmentEntry[]): EnrolmentRecord => ({
    ...enrolmentOf(entries.map(eventOf) as EnrolmentAct[], now.getTime()),
    entries,
  })
  const found = await readEnrolmentEntries(db, subjects)
  const records = new Map(Array.from(found, ([subject, entries]) => [subject, recordOf(entries)]))
  const unenrolled = recordOf([])
  return (subject) => records.get(subject) ?? unenrolled
}

/** Only a declaration made before the interaction began counts, so that none can silence a verdict on its way. */
export function wasCompetitor({ entries }: EnrolmentRecord, caller: string, startedAt: string): boolean {
  const declared = entries
    .filter((entry) => entry.action !== 'withdrew')
    .findLast(({ at }) => Date.parse(at) < Date.parse(startedAt))
  return declared?.detail.competitors.includes(ownerOf(caller)) ?? false
}
