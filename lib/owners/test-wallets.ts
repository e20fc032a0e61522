import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { OWNER_LIMITS } from '@/lib/policy/owners'
import type { PublicProof } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { withServiceHeld } from './lock'

export interface TestWallet {
  address: string
  declaredAt: string
}

export async function listTestWallets(db: Queries, serviceId: string): Promise<TestWallet[]> {
  const rows = await db.testWallet.findMany({
    where: { serviceId, removedAt: null },
    orderBy: [{ declaredAt: 'asc' }, { address: 'asc' }],
  })
  return rows.map(({ address, declaredAt }) => ({ address, declaredAt: declaredAt.toISOString() }))
}

export function declareTestWallet(
  { db, now }: Bureau,
  proof: PublicProof,
  address: string,
): Promise<TestWallet> {
  const serviceId = proof.subject
  return withServiceHeld(db, serviceId, async (tx) => {
    const wallets = await listTestWallets(tx, serviceId)
    const earlier = wallets.find((wallet) => wallet.address === address)
    if (earlier) return earlier
    if (wallets.length >= OWNER_LIMITS.testWallets) {
      const message = `A service may have ${OWNER_LIMITS.testWallets} test wallets. Remove one first.`
      throw new Refusal(409, 'too_many_test_wallets', message)
    }
    const declared = { proofId: proof.id, declaredAt: now(), removedAt: null }
    await tx.testWallet.upsert({
      where: { serviceId_address: { serviceId, address } },
      create: { serviceId, address, ...declared },
      update: declared,
    })
    return { address, declaredAt: declared.declaredAt.toISOString() }
  })
}

export async function removeTestWallet(
  { db, now }: Bureau,
  proof: PublicProof,
  address: string,
): Promise<void> {
  await db.testWallet.updateMany({
    where: { serviceId: proof.subject, address, removedAt: null },
    data: { removedAt: now() },
  })
}
