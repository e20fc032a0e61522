import type { Queries } from '@/lib/db/client'
import { type EnrolmentEntry, readEnrolmentEntries } from '@/lib/ledger/read'
import type { EnrolmentDetail } from '@/lib/protocols/reputation/entries'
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

/** What an agent stood by when an interaction began. Nothing that it declares later bears on that interaction. */
export function declaredAt({ entries }: EnrolmentRecord, time: number): EnrolmentDetail | undefined {
  return entries.filter((entry) => entry.action !== 'withdrew').findLast(({ at }) => Date.parse(at) <= time)
    ?.detail
}

export function wasCompetitor(enrolment: EnrolmentRecord, caller: string, startedAt: string): boolean {
  return declaredAt(enrolment, Date.parse(startedAt) - 1)?.competitors.includes(ownerOf(caller)) ?? false
}
