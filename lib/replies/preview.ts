import type { Account } from '@/lib/accounts/sessions'
import { mayAnswer } from '@/lib/audits/views/preview'
import { Prisma, type Queries } from '@/lib/db/client'

export interface Viewer {
  account: Account | null
  now: Date
}

/** In a row that has a `target`: the number of the audit that it is about, or null. */
export const AUDIT_OF_TARGET = Prisma.sql`substring(target FROM '^(?:audit|finding):([0-9]+)')::int`

/** A condition on a row of `replies`. A reply is published with what it answers, and a critical fault is at once. */
export function isPublicAt(now: Date): Prisma.Sql {
  return Prisma.sql`NOT EXISTS (
    SELECT FROM audits WHERE audits.id = ${AUDIT_OF_TARGET} AND publish_at > ${now} AND NOT EXISTS (
      SELECT FROM audit_findings
      WHERE audit_id = audits.id AND finding_id = split_part(target, ':', 3) AND severity = 'critical'))`
}

/** The same, but that those who see a subject's reports early also see the replies to them. */
export async function isShownTo(db: Queries, subject: string, { account, now }: Viewer): Promise<Prisma.Sql> {
  const seesEarly = typeof account?.reviewerName === 'string' || (await mayAnswer(db, subject, account))
  return seesEarly ? Prisma.sql`true` : isPublicAt(now)
}
