import { OWNER_LIMITS } from '@/lib/policy/owners'
import type { PublicProof } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { keySourceOf } from '@/lib/reputation/named-keys'
import { type Declaration, loadEnrolment } from './enrolment'
import { withServiceHeld } from './lock'

export interface NamedKey {
  key: string
  keySource: string
  namedAt: string
  declaration: Declaration | null
}

/** A browser makes a key for each act and forgets it, so the oldest give way to a new one. */
export async function nameKey(bureau: Bureau, proof: PublicProof, key: string): Promise<NamedKey> {
  const [serviceId, named] = [proof.subject, { proofId: proof.id, addedAt: bureau.now() }]
  await withServiceHeld(bureau.db, serviceId, async (tx) => {
    await tx.ownerKey.upsert({
      where: { serviceId_key: { serviceId, key } },
      create: { serviceId, key, ...named },
      update: named,
    })
    await tx.$executeRaw`
      DELETE FROM owner_keys WHERE service_id = ${serviceId} AND key IN (
        SELECT key FROM owner_keys WHERE service_id = ${serviceId} AND key <> ${key}
        ORDER BY added_at DESC OFFSET ${OWNER_LIMITS.keys - 1})`
  })
  const { declaration } = await loadEnrolment(bureau, serviceId)
  return { key, keySource: keySourceOf(proof), namedAt: named.addedAt.toISOString(), declaration }
}
