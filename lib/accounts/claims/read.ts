import type { Queries } from '@/lib/db/client'
import type { PublicProof } from '@/lib/policy/proofs'
import { publicProof } from '../standing'

const MOST_LISTED = { ofSubject: 100, ofAccount: 1000 } as const

/** A subject's verified proofs, and then its lapsed ones. */
export async function listClaims(db: Queries, subject: string): Promise<PublicProof[]> {
  const rows = await db.proof.findMany({
    where: { subject, state: { in: ['verified', 'lapsed'] } },
    orderBy: [{ state: 'desc' }, { kind: 'asc' }, { id: 'desc' }],
    take: MOST_LISTED.ofSubject,
  })
  return rows.map(publicProof)
}

/** All that an account has not withdrawn, the newest first. */
export async function listOwnClaims(db: Queries, accountId: string): Promise<PublicProof[]> {
  const rows = await db.proof.findMany({
    where: { accountId, state: { not: 'withdrawn' } },
    orderBy: { id: 'desc' },
    take: MOST_LISTED.ofAccount,
  })
  return rows.map(publicProof)
}
