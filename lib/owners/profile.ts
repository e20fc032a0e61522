import { isDeepStrictEqual } from 'node:util'
import type { Queries } from '@/lib/db/client'
import type { ProfileFields } from '@/lib/policy/owners'
import type { PublicProof } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { withServiceHeld } from './lock'

export interface Profile extends ProfileFields {
  updatedAt: string
}

/** The newest of those whose proof still stands. */
export async function findProfile(db: Queries, serviceId: string): Promise<Profile | null> {
  const row = await db.profile.findFirst({
    where: { serviceId, proof: { state: 'verified' } },
    orderBy: { id: 'desc' },
  })
  return row && { ...(row.fields as ProfileFields), updatedAt: row.at.toISOString() }
}

export function saveProfile(
  { db, now }: Bureau,
  proof: PublicProof,
  fields: ProfileFields,
): Promise<Profile> {
  const serviceId = proof.subject
  return withServiceHeld(db, serviceId, async (tx) => {
    const shown = await findProfile(tx, serviceId)
    if (shown && isDeepStrictEqual(shown, { ...shown, ...fields })) return shown
    const { at } = await tx.profile.create({ data: { serviceId, proofId: proof.id, fields, at: now() } })
    return { ...fields, updatedAt: at.toISOString() }
  })
}
