import type { Account } from '@/lib/accounts/sessions'
import type { Queries } from '@/lib/db/client'
import type { Finding } from '@/lib/policy/findings'
import { authorsOf } from '../authors'

/** Whether an account may answer a subject's reports from the start, having proven control of it. */
export async function mayAnswer(
  db: Queries,
  subject: string | null,
  account: Account | null,
): Promise<boolean> {
  return account !== null && subject !== null && (await authorsOf(db, subject)).includes(account.id)
}

/** Until a report is published, only the reviewers and its authors see more than its critical findings. */
export async function seesWhole(
  db: Queries,
  { subject, publishAt }: { subject: string | null; publishAt: Date },
  account: Account | null,
  now: Date,
): Promise<boolean> {
  if (publishAt <= now) return true
  return typeof account?.reviewerName === 'string' || mayAnswer(db, subject, account)
}

/** A critical finding does not wait for the preview to end. */
export function isAlwaysPublic({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity === 'critical'
}
