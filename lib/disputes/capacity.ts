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
  const [proof, reviewer, owners] = await Promise.all([
    requirePower(db, account.id, record.subject, 'dispute').catch(asRefusal),
    requireImpartialReviewer(db, account, record, now())
      .then(({ name }) => (opener ? notImpartial(OPENED_IT) : name))
      .catch(asRefusal),
    db.proof.count({ where: { subject: record.subject, state: 'verified', kind: { not: 'wallet' } } }),
  ])
  return { accountId: account.id, opener, proof, reviewer, hasOwner: owners > 0 }
}
