import type { Slice } from '@/lib/core/collections'
import type { Prisma, Queries } from '@/lib/db/client'
import { isOverdue } from '@/lib/policy/case-moves'
import { CASE_STATES, type CaseKind, type CaseState } from '@/lib/policy/cases'
import type { Exhibit } from './kinds/kind'
import type { CaseRecord } from './records'

const CASES_BESIDE_TARGETS = 1000

/** A state, or the cases that wait for a ruling, or those of them that are past their deadline. */
export const STATE_FILTERS = ['waiting', 'overdue', ...CASE_STATES] as const
export type StateFilter = (typeof STATE_FILTERS)[number]

export interface CaseSummary {
  id: number
  kind: CaseKind
  subject: string
  target: string
  title: string
  state: CaseState
  isOverdue: boolean
  openedAt: string
  dueAt: string
  closedAt: string | null
}

export function summaryOf(row: Prisma.CaseGetPayload<object> | CaseRecord, now: Date): CaseSummary {
  const { id, subject, target } = row
  return {
    ...{ id, kind: row.kind as CaseKind, subject, target },
    title: (row.exhibit as unknown as Exhibit).title,
    state: row.state as CaseState,
    isOverdue: isOverdue(row, now),
    openedAt: row.openedAt.toISOString(),
    dueAt: row.dueAt.toISOString(),
    closedAt: row.closedAt?.toISOString() ?? null,
  }
}

function inState(state: StateFilter | undefined, now: Date): Prisma.CaseWhereInput {
  if (state === 'overdue') return { isWaiting: true, dueAt: { lt: now } }
  return state === 'waiting' ? { isWaiting: true } : { state }
}

/** Newest first. `accountId` is whoever opened them. */
export async function listCases(
  db: Queries,
  { subjects, accountId, state }: { subjects?: string[]; accountId?: string; state?: StateFilter },
  { offset, limit }: Slice,
  now = new Date(),
): Promise<{ cases: CaseSummary[]; total: number }> {
  const where = { subject: subjects && { in: subjects }, accountId, ...inState(state, now) }
  const [rows, total] = await Promise.all([
    db.case.findMany({ where, orderBy: { id: 'desc' }, skip: offset, take: limit }),
    db.case.count({ where }),
  ])
  return { cases: rows.map((row) => summaryOf(row, now)), total }
}

/** The cases to show beside these subjects or targets: those that wait, and then the newest. */
export async function casesOn(
  db: Queries,
  subjects: string[],
  targets?: string[],
  now = new Date(),
): Promise<CaseSummary[]> {
  const rows = await db.case.findMany({
    where: { subject: { in: subjects }, target: targets && { in: targets } },
    orderBy: [{ isWaiting: { sort: 'asc', nulls: 'last' } }, { id: 'desc' }],
    take: CASES_BESIDE_TARGETS,
  })
  return rows.map((row) => summaryOf(row, now))
}
