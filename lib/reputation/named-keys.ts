import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { normalKey } from '@/lib/protocols/reputation/keys'
import { isTenant } from '@/lib/protocols/service-id'
import type { Bureau } from './bureau'
import { requireBoundKey } from './identity'

const OR_NAME_IT =
  "The service's proven owner may also name a key for this, which holds while that proof stands."

/** The `key_source` of a key that an owner has named. It is stored in the ledger. */
export function keySourceOf({ id, kind, holds }: { id: number; kind: string; holds: string }): string {
  return `proof:${id}:${kind}:${holds}`
}

/** A proof that ends takes its keys with it, and proving it again does not bring them back. */
async function findNamedKey(db: Queries, serviceId: string, key: string): Promise<string | null> {
  const named = await db.ownerKey.findFirst({
    where: { serviceId, key, proof: { state: 'verified' } },
    include: { proof: true },
  })
  return named?.proof.verifiedAt && named.proof.verifiedAt <= named.addedAt ? keySourceOf(named.proof) : null
}

/**
 * Binds a key for the subject's own acts, by its owner's word or else its host's. Acts that bear on others need the
 * host's, since a tenancy costs nothing and each would be another voice.
 */
export async function requireOwnKey(
  bureau: Bureau,
  serviceId: string,
  key: string,
): Promise<{ source: string }> {
  const source = await findNamedKey(bureau.db, serviceId, normalKey(key) ?? key)
  if (source) return { source }
  return requireBoundKey(bureau, serviceId, key).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'no_own_host' && isTenant(serviceId))) throw error
    throw new Refusal(error.status, error.code, `${error.message} ${OR_NAME_IT}`)
  })
}
