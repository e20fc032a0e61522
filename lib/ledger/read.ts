import { groupBy } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import { type Entry, GENESIS, type Position } from '@/lib/protocols/reputation/entries'
import { type Event, eventOf } from '@/lib/scoring/reputation/events'
import { unpackEvents } from './packing'
import { entryOf, type Row } from './rows'

export type EnrolmentEntry = Entry<'enrolled' | 'amended' | 'withdrew'>

/** The ledger as it stood: no entry past this place, and none written after this time. */
export interface Cut {
  seq: number
  at?: Date
}

/** A condition on a row of `ledger`. */
export function within({ seq, at }: Cut): Prisma.Sql {
  return at ? Prisma.sql`seq <= ${seq} AND at <= ${at}` : Prisma.sql`seq <= ${seq}`
}

export async function readHead(db: Queries): Promise<Position> {
  const [last] = await db.$queryRaw<Position[]>`
    SELECT seq::float8, entry_hash FROM ledger ORDER BY ledger.seq DESC LIMIT 1`
  return last ?? { seq: 0, entry_hash: GENESIS }
}

/** The events come as one text from the index alone, which is several times quicker to fetch than as many rows. */
export async function readEvents(
  db: Queries,
  subject: string,
  { after = 0, ...cut }: Cut & { after?: number },
): Promise<Event[]> {
  const [row] = await db.$queryRaw<{ packed: string | null; unpacked: number[] | null }[]>`
    SELECT string_agg(event, '') AS packed, array_agg(seq::float8) FILTER (WHERE event IS NULL) AS unpacked
    FROM ledger WHERE subject = ${subject} AND seq > ${after} AND ${within(cut)}`
  const long = row?.unpacked ? await selectEntries(db, Prisma.sql`seq = ANY (${row.unpacked}::bigint[])`) : []
  return unpackEvents(row?.packed ?? '')
    .concat(long.map(eventOf))
    .sort((one, other) => one.seq - other.seq)
}

/** The entries that meet a condition on a row of `ledger`, in order. */
export async function selectEntries(db: Queries, condition: Prisma.Sql, limit?: number): Promise<Entry[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT seq, at, action, subject, capability, detail, prev_hash AS "prevHash", entry_hash AS "entryHash"
    FROM ledger WHERE ${condition} ORDER BY seq LIMIT ${limit ?? null}`
  return rows.map(entryOf)
}

/** The entries that were recorded under any of these keys, in order. */
export function findEntries(db: Queries, keys: string[]): Promise<Entry[]> {
  return selectEntries(db, Prisma.sql`once = ANY (${keys}::text[])`)
}

/** Each subject's enrolments, amendments and withdrawals, in order. */
export async function readEnrolmentEntries(
  db: Queries,
  subjects: string[],
): Promise<Map<string, EnrolmentEntry[]>> {
  const entries = await selectEntries(
    db,
    Prisma.sql`subject = ANY (${subjects}::text[]) AND action IN ('enrolled', 'amended', 'withdrew')`,
  )
  return groupBy(entries as EnrolmentEntry[], ({ subject }) => subject)
}

/** A condition on a row of `ledger` named `entry`. */
export const IS_NOT_VOIDED = Prisma.sql`NOT EXISTS (
  SELECT FROM ledger AS correction
  WHERE correction.subject = entry.subject AND correction.action = 'corrected'
    AND (correction.detail ->> 'entry')::bigint = entry.seq)`

/** Those of these entries that a correction has voided. */
export async function findVoided(
  db: Queries,
  entries: Pick<Entry, 'seq' | 'subject'>[],
): Promise<Set<number>> {
  const rows = await db.$queryRaw<{ entry: number }[]>`
    SELECT (detail->>'entry')::float8 AS entry FROM ledger
    WHERE subject = ANY (${[...new Set(entries.map(({ subject }) => subject))]}::text[]) AND action = 'corrected'`
  const voided = new Set(rows.map(({ entry }) => entry))
  return new Set(entries.map(({ seq }) => seq).filter((seq) => voided.has(seq)))
}
