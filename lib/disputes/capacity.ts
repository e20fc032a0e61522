import type { Account } from '@/lib/accounts/sessions'
import { requirePower } from '@/lib/accounts/standing'
import { findUpholder } from '@/lib/audits/rulings/read'
import { asRefusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import type { Capacity } from '@/lib/policy/case-parties'
import type { Bureau } from '@/lib/reputation/bureau'
import { notImpartial, requireImpartialReviewer } from './impartiality'
import type { CaseRecord } from './records'

/** Gives a function that tells what an account's own part in a case is, if that bars it from ruling. */
export async function loadOwnPart(
  db: Queries,
  { accountId: opener, remedy }: CaseRecord,
): Promise<(accountId: string) => string | null> {
  const upholder = remedy.kind === 'finding' ? await findUpholder(db, remedy) : null
  return (accountId) => {
    if (accountId === opener) return 'You opened this case.'
    return accountId === upholder ? 'You upheld this finding.' : null
  }
}

export async function capacityIn(
  { db, now }: Bureau,
  account: Account,
  record: CaseRecord,
): Promise<Capacity> {
  const opener = record.accountId === account.id ? (record.events[0]?.party ?? null) : null
  const ownPart = (await loadOwnPart(db, record))(account.id)
  const [proof, reviewer, owners] = await Promise.all([
    requirePower(db, account.id, record.subject, 'dispute').catch(asRefusal),
    requireImpartialReviewer(db, account, record, now())
      .then(({ name }) => (ownPart ? notImpartial(ownPart) : name))
      .catch(asRefusal),
    db.proof.count({ where: { subject: record.subject, state: 'verified', kind: { not: 'wallet' } } }),
  ])
  return { accountId: account.id, opener, proof, reviewer, hasOwner: owners > 0 }
}
