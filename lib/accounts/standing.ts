import { Refusal } from '@/lib/core/errors'
import type { Prisma, Queries } from '@/lib/db/client'
import { POWERS, type Power, type PublicProof, ROLES, roleOf } from '@/lib/policy/proofs'

export type ProofRow = Prisma.ProofGetPayload<object>

export function publicProof(row: ProofRow): PublicProof {
  const { id, subject, holds, source, finding, message, signature } = row
  const { kind, state, method } = row as Pick<PublicProof, 'kind' | 'state' | 'method'>
  return {
    ...{ id, subject, kind, role: roleOf(row), holds, network: row.network || null },
    ...{ state, method, source, finding, message, signature },
    verifiedAt: row.verifiedAt?.toISOString() ?? null,
    checkedAt: row.checkedAt?.toISOString() ?? null,
    endedAt: row.endedAt?.toISOString() ?? null,
  }
}

/** An account's proofs of a subject in any state, with those that give control first. */
export async function proofsOf(db: Queries, accountId: string, subject: string): Promise<PublicProof[]> {
  const rows = await db.proof.findMany({
    where: { accountId, subject },
    orderBy: [{ kind: 'asc' }, { id: 'asc' }],
  })
  return rows.map(publicProof)
}

export function gives(proof: PublicProof, power: Power): boolean {
  return proof.state === 'verified' && ROLES[proof.role].powers.includes(power)
}

function whyNot(proofs: PublicProof[], subject: string, power: Power): Refusal {
  const needed = `To ${POWERS[power]}`
  const lapsed = proofs.find((proof) => proof.state === 'lapsed' && ROLES[proof.role].powers.includes(power))
  if (lapsed)
    return new Refusal(
      403,
      'proof_lapsed',
      `Your proof has lapsed. ${lapsed.finding} ${needed}, prove it again.`,
    )
  if (proofs.some(({ state }) => state === 'verified'))
    return new Refusal(
      403,
      'needs_control',
      `A wallet gives no control of ${subject}. ${needed}, prove the domain.`,
    )
  return new Refusal(403, 'not_owner', `You have no verified claim to ${subject}. ${needed}, claim it first.`)
}

/** The proof by which an account has a power over a subject. */
export async function requirePower(
  db: Queries,
  accountId: string,
  subject: string,
  power: Power,
): Promise<PublicProof> {
  const proofs = await proofsOf(db, accountId, subject)
  const proof = proofs.find((one) => gives(one, power))
  if (!proof) throw whyNot(proofs, subject, power)
  return proof
}
