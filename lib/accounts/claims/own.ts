import { asRefusal, Refusal } from '@/lib/core/errors'
import { MINUTE_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import type { Database, Queries } from '@/lib/db/client'
import { CLAIM_RULES } from '@/lib/policy/claims'
import { readId } from '@/lib/policy/fields'
import type { Bureau } from '@/lib/reputation/bureau'
import type { ProofRow } from '../standing'
import { type Examination, examine } from './examine'
import { scopeOf } from './open'
import { recordCheck } from './record'

/** A claim is its maker's secret until it has been proven. */
export async function findClaim(db: Queries, given: string, accountId?: string): Promise<ProofRow | null> {
  const id = readId(given)
  const proof = id === null ? null : await db.proof.findUnique({ where: { id } })
  return proof?.state === 'pending' && proof.accountId !== accountId ? null : proof
}

export async function requireClaim(db: Queries, given: string, accountId?: string): Promise<ProofRow> {
  const proof = await findClaim(db, given, accountId)
  if (!proof) throw new Refusal(404, 'not_found', 'No claim has this id.')
  return proof
}

async function requireOwnClaim(db: Queries, given: string, accountId: string): Promise<ProofRow> {
  const proof = await requireClaim(db, given, accountId)
  if (proof.accountId !== accountId) throw new Refusal(403, 'not_owner', "This is another account's claim.")
  return proof
}

/** A claim's first check in a minute does not draw on the host's, which strangers' claims could use up. */
function spendCheck(db: Database, proof: ProofRow, now: Date): Promise<void> {
  const { ofClaim, ofHost } = CLAIM_RULES.checksPerMinute
  return db.$transaction(async (tx) => {
    const draw = async (of: (string | number)[], limit: number, what: string): Promise<void> => {
      const refusal = `${what} may be checked ${limit} times a minute.`
      await spend(tx, { of, limit, perMs: MINUTE_MS, refusal }, now)
    }
    await draw(['checks of claim', proof.id], ofClaim, 'A claim')
    const first = await draw(['first check of claim', proof.id], 1, 'A claim').catch(asRefusal)
    if (first instanceof Refusal) await draw(['checks of host', scopeOf(proof)], ofHost, scopeOf(proof))
  })
}

export async function checkClaim(
  bureau: Bureau,
  given: string,
  accountId: string,
): Promise<Examination & { proof: ProofRow }> {
  const { db, now } = bureau
  const proof = await requireOwnClaim(db, given, accountId)
  if (proof.state === 'withdrawn')
    throw new Refusal(409, 'withdrawn', 'You have withdrawn this claim. Make it again to prove it.')
  if (proof.state === 'lapsed' && proof.kind === 'wallet')
    throw new Refusal(409, 'proof_lapsed', "A wallet's lapsed proof is renewed only by signing again.")
  await spendCheck(db, proof, now())
  const examination = await examine(bureau, proof, now())
  await recordCheck(db, proof, examination.check, { at: now(), isNightly: false })
  return { ...examination, proof: await requireClaim(db, given, accountId) }
}

/** What was once proven stays on record, since cases and replies rest on it. */
export async function withdrawClaim({ db, now }: Bureau, given: string, accountId: string): Promise<void> {
  const { id } = await requireOwnClaim(db, given, accountId)
  await db.proof.deleteMany({ where: { id, verifiedAt: null } })
  await db.$executeRaw`UPDATE proofs SET state = 'withdrawn', ended_at = coalesce(ended_at, ${now()}) WHERE id = ${id}`
}
