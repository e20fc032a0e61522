import type { Account } from '@/lib/accounts/sessions'
import { gives, proofsOf } from '@/lib/accounts/standing'
import type { Queries } from '@/lib/db/client'

/** Whether an account has proven a report's subject, and so may answer it. */
export async function mayAnswer(
  db: Queries,
  subject: string | null,
  account: Account | null,
): Promise<boolean> {
  if (account === null || subject === null) return false
  return (await proofsOf(db, account.id, subject)).some((proof) => gives(proof, 'reply'))
}

/** Until a report is published, only the reviewers and those who may answer it see more than its critical findings. */
export async function seesWhole(
  db: Queries,
  { subject, publishAt }: { subject: string | null; publishAt: Date },
  account: Account | null,
  now: Date,
): Promise<boolean> {
  if (publishAt <= now) return true
  return typeof account?.reviewerName === 'string' || mayAnswer(db, subject, account)
}
