// The corrections log.
import type { Slice } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import type { Notice } from './notices'

export interface CorrectionView {
  id: number
  caseId: number
  subject: string
  target: string
  summary: string
  isReversal: boolean
  /** Whether an appeal has since overturned it. */
  isReversed: boolean
  at: string
  /** The time of the first published run that began after it. Null while it awaits that. A report needs no run. */
  shownSince: string | null
}

export interface NoticeView extends Notice {
  item: string
  subject: string
  /** For words in a case. */
  caseId: number | null
}

type Row = Omit<CorrectionView, 'at' | 'shownSince'> & { at: Date; shownSince: Date | null }

/** Newest first. */
export async function listCorrections(
  db: Queries,
  where: { subject?: string; caseId?: number },
  { offset, limit }: Slice,
): Promise<{ corrections: CorrectionView[]; total: number }> {
  const { subject, caseId } = where
  // A case's first `corrected` event goes with its correction, and its second with the reversal.
  const rows = await db.$queryRaw<Row[]>`
    SELECT id, case_id AS "caseId", subject, target, summary, is_reversal AS "isReversal", at,
      EXISTS (SELECT FROM corrections WHERE case_id = own.case_id AND id > own.id) AS "isReversed",
      CASE WHEN remedy ->> 'kind' = 'finding' THEN at ELSE (SELECT min(as_of) FROM runs WHERE published_at IS NOT NULL AND id > (
        SELECT (detail ->> 'afterRun')::int FROM case_events WHERE case_id = own.case_id AND type = 'corrected'
        ORDER BY case_events.id OFFSET own.is_reversal::int LIMIT 1)) END AS "shownSince"
    FROM corrections AS own
    WHERE ${subject === undefined ? Prisma.sql`true` : Prisma.sql`subject = ${subject}`}
      AND ${caseId === undefined ? Prisma.sql`true` : Prisma.sql`case_id = ${caseId}`}
    ORDER BY id DESC OFFSET ${offset} LIMIT ${limit}`
  const corrections = rows.map((row) => ({
    ...row,
    at: row.at.toISOString(),
    shownSince: row.shownSince?.toISOString() ?? null,
  }))
  return { corrections, total: await db.correction.count({ where }) }
}

function eventIdOf(item: string): number {
  return Number(/^event:(\d+)$/.exec(item)?.[1] ?? 0)
}

/** Newest first. */
export async function listNotices(
  db: Queries,
  where: { subject?: string },
  { offset, limit }: Slice,
): Promise<{ notices: NoticeView[]; total: number }> {
  const rows = await db.notice.findMany({
    where,
    orderBy: [{ at: 'desc' }, { item: 'asc' }],
    skip: offset,
    take: limit,
  })
  const events = await db.caseEvent.findMany({
    where: { id: { in: rows.map(({ item }) => eventIdOf(item)) } },
    select: { id: true, caseId: true },
  })
  const notices = rows.map(({ item, subject, reviewer, reason, at }) => {
    const caseId = events.find(({ id }) => id === eventIdOf(item))?.caseId ?? null
    return { item, subject, reviewer, reason, at: at.toISOString(), caseId }
  })
  return { notices, total: await db.notice.count({ where }) }
}
