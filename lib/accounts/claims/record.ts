import type { Prisma, Queries } from '@/lib/db/client'
import { CLAIM_RULES } from '@/lib/policy/claims'
import type { ProofRow } from '../standing'
import type { Check } from './check'

interface Occasion {
  at: Date
  /** Only nights count as misses, so that checking by hand during an outage costs nothing. */
  isNightly: boolean
}

function changesFor(proof: ProofRow, check: Check, { at, isNightly }: Occasion): Prisma.ProofUpdateInput {
  const { finding } = check
  if (check.outcome === 'holds') {
    const { method, source } = check
    const verifiedAt = proof.state === 'verified' ? proof.verifiedAt : at
    return { state: 'verified', method, source, finding, misses: 0, verifiedAt, endedAt: null }
  }
  if (proof.state !== 'verified') return { finding }
  const lapsed = { state: 'lapsed', endedAt: at }
  if (check.outcome === 'gone') return { ...lapsed, finding }
  const misses = proof.misses + Number(isNightly)
  if (misses < CLAIM_RULES.missesToLapse) return { misses, finding }
  return { ...lapsed, misses, finding: `There was no answer on ${misses} nights in a row. ${finding}` }
}

/** It leaves alone a proof that was withdrawn, or checked by someone else, while this check was under way. */
export async function recordCheck(db: Queries, proof: ProofRow, check: Check, when: Occasion): Promise<void> {
  if (check.outcome === 'unknown') return
  const { id, state, checkedAt } = proof
  await db.proof.updateMany({
    where: { id, state, checkedAt },
    data: {
      ...changesFor(proof, check, when),
      checkedAt: checkedAt && checkedAt > when.at ? checkedAt : when.at,
    },
  })
}
