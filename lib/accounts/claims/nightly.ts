import pLimit from 'p-limit'
import { allEnded } from '@/lib/core/promises'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import { CLAIM_RULES } from '@/lib/policy/claims'
import type { ProbeContext } from '@/lib/probes/host'
import type { ProofRow } from '../standing'
import { recheckOwner } from '../wallet-owners'
import { examine } from './examine'
import { recordCheck } from './record'

const BATCH = { size: 100, atOnce: 10 }

async function recheckProof(context: ProbeContext, { id, asOf }: Run, proof: ProofRow): Promise<void> {
  const { db, network, signal } = context
  const { check } = await examine({ ...context, now: () => asOf }, proof, asOf)
  const isOurOutage = check.outcome === 'unreachable' && !(await network.isUp())
  // Stopping drops our sockets, which would look like the host's failure.
  signal.throwIfAborted()
  await db.$transaction(async (tx) => {
    const { count } = await tx.proof.updateMany({
      where: { id: proof.id, checkedIn: { not: id } },
      data: { checkedIn: id },
    })
    if (count > 0 && !isOurOutage) await recordCheck(tx, proof, check, { at: asOf, isNightly: true })
  })
}

/** Gives whether the batch was the last. */
async function checkBatch<Item>(batch: Item[], check: (item: Item) => Promise<void>): Promise<boolean> {
  const slots = pLimit(BATCH.atOnce)
  await allEnded(batch.map((item) => slots(() => check(item))))
  return batch.length < BATCH.size
}

async function recheckSomeOwners(context: ProbeContext, { asOf }: Run): Promise<boolean> {
  const { db, signal } = context
  const due = { signature: { not: null }, checkedAt: { lt: asOf } }
  const wallets = await db.accountWallet.findMany({ where: due, take: BATCH.size })
  return checkBatch(wallets, async (wallet) => {
    await recheckOwner(context, wallet, asOf)
    signal.throwIfAborted()
    const { network, address } = wallet
    await db.accountWallet.updateMany({ where: { ...due, network, address }, data: { checkedAt: asOf } })
  })
}

async function recheckSomeProofs(context: ProbeContext, run: Run): Promise<boolean> {
  const lately = { gt: addDays(run.asOf, -CLAIM_RULES.lapsedDays), lte: run.asOf }
  const proofs = await context.db.proof.findMany({
    where: {
      checkedIn: { not: run.id },
      verifiedAt: { lte: run.asOf },
      OR: [{ state: 'verified' }, { state: 'lapsed', kind: { not: 'wallet' }, endedAt: lately }],
    },
    orderBy: { id: 'asc' },
    take: BATCH.size,
  })
  return checkBatch(proofs, (proof) => recheckProof(context, run, proof))
}

/** Rechecks a batch of the smart wallets and proofs that existed at the run's time. Gives whether none is left. */
export async function recheckSome(context: ProbeContext, run: Run): Promise<boolean> {
  return (await recheckSomeOwners(context, run)) && recheckSomeProofs(context, run)
}
