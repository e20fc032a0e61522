import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import type { PublicProof } from '@/lib/policy/proofs'
import { publicProof } from '../standing'

const MOST_LISTED = 100

/** A subject's verified proofs, and then its lapsed ones. */
export async function listClaims(db: Queries, subject: string): Promise<PublicProof[]> {
  // Most services are unclaimed, and this is the cheaper way to learn it.
  if ((await lookUp(db)`SELECT id FROM proofs WHERE subject = ${subject} LIMIT 1`).length === 0) return []
  const rows = await db.proof.findMany({
    where: { subject, state: { in: ['verified', 'lapsed'] } },
    orderBy: [{ state: 'desc' }, { kind: 'asc' }, { id: 'desc' }],
    take: MOST_LISTED,
  })
  return rows.map(publicProof)
}
