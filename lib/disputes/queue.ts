import type { Account } from '@/lib/accounts/sessions'
import type { Slice } from '@/lib/core/collections'
import { RULED_FIRST } from '@/lib/policy/case-parties'
import type { Bureau } from '@/lib/reputation/bureau'
import { OPENED_IT } from './capacity'
import { everProven, interestIn, loadStakes, type Stake } from './interests'
import { type CaseSummary, summaryOf } from './read'
import { type CaseRecord, selectCases } from './records'
import { loadReviewers, type Reviewer, requireReviewer } from './reviewers'

export interface QueuedCase extends CaseSummary {
  /** Why the reviewer who asked may not rule on it. */
  bar: string | null
  /** Whether any reviewer may. */
  hasReviewer: boolean
}

function barTo(
  reviewer: Reviewer & { proven: string[] },
  record: CaseRecord,
  stakes: Stake[],
): string | null {
  if (record.accountId === reviewer.id) return OPENED_IT
  if (record.rulings[0]?.accountId === reviewer.id) return RULED_FIRST
  return interestIn(stakes, reviewer.proven, reviewer.wallets)
}

/** The cases that wait, by deadline, which puts the overdue first. */
export async function listQueue(
  bureau: Bureau,
  account: Account,
  { offset, limit }: Slice,
): Promise<{ cases: QueuedCase[]; total: number }> {
  requireReviewer(account)
  const [db, now, where] = [bureau.db, bureau.now(), { isWaiting: true }]
  const records = await selectCases(db, {
    where,
    orderBy: [{ dueAt: 'asc' }, { id: 'asc' }],
    skip: offset,
    take: limit,
  })
  const panel = await Promise.all(
    (await loadReviewers(db)).map(async (one) => ({ ...one, proven: await everProven(db, one.id) })),
  )
  const cases: QueuedCase[] = []
  for (const record of records) {
    const stakes = await loadStakes(db, record, now)
    const bars = new Map(panel.map((reviewer) => [reviewer.id, barTo(reviewer, record, stakes)]))
    const hasReviewer = [...bars.values()].includes(null)
    cases.push({ ...summaryOf(record, now), bar: bars.get(account.id) ?? null, hasReviewer })
  }
  return { cases, total: await db.case.count({ where }) }
}
