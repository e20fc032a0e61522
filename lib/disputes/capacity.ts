import type { Account } from '@/lib/accounts/sessions'
import { requirePower } from '@/lib/accounts/standing'
import { asRefusal } from '@/lib/core/errors'
import type { Capacity } from '@/lib/policy/case-parties'
import type { Bureau } from '@/lib/reputation/bureau'
import type { CaseRecord } from './records'
import { notImpartial, requireImpartialReviewer } from './reviewers'

export const OPENED_IT = 'You opened this case.'

export async function capacityIn(
  { db, now }: Bureau,
  account: Account,
  record: CaseRecord,
): Promise<Capacity> {
  const opener = record.accountId === account.id ? (record.events[0]?.party ?? null) : null
  const [proof, reviewer] = await Promise.all([
    requirePower(db, account.id, record.subject, 'dispute').catch(asRefusal),
    requireImpartialReviewer(db, account, record.subject, now())
      .then(({ name }) => (opener ? notImpartial(OPENED_IT) : name))
      .catch(asRefusal),
  ])
  return { accountId: account.id, opener, proof, reviewer }
}
