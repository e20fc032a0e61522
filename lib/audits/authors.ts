import type { Queries } from '@/lib/db/client'

/** The accounts that have proven control of a repository or a service. A wallet gives none. */
export async function authorsOf(db: Queries, subject: string): Promise<string[]> {
  const proofs = await db.proof.findMany({
    where: { subject, state: 'verified', kind: { not: 'wallet' } },
    select: { accountId: true },
  })
  return proofs.map(({ accountId }) => accountId)
}
