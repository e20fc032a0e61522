import type { Account } from '@/lib/accounts/sessions'
import type { Slice } from '@/lib/core/collections'
import { type Recusal, RULED_FIRST } from '@/lib/policy/case-parties'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadOwnPart } from './capacity'
import { loadPanel, requireReviewer } from './impartiality'
import { interestIn, loadStakes } from './interests'
import { type CaseSummary, summaryOf } from './read'
import { selectCases } from './records'

type QueuedCase = CaseSummary & Recusal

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
  const panel = await loadPanel(db)
  const cases: QueuedCase[] = []
  for (const record of records) {
    const [stakes, ownPartOf] = [await loadStakes(db, record, now), await loadOwnPart(db, record)]
    const recusal = panel.recusalOf(account, ({ id, proven, wallets }) => {
      if (record.rulings[0]?.accountId === id) return RULED_FIRST
      return ownPartOf(id) ?? interestIn(stakes, proven, wallets)
    })
    cases.push({ ...summaryOf(record, now), ...recusal })
  }
  return { cases, total: await db.case.count({ where }) }
}
