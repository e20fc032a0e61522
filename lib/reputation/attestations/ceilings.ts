import { addDays } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import { IS_NOT_VOIDED } from '@/lib/ledger/read'
import type { Payer } from '@/lib/payments/purchases'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { Verdict, Witnessed } from './verdict'

/** Counts the interactions with a scored attestation that ended within the ceiling's days, either side. */
async function countScored(
  db: Queries,
  subject: string,
  endedAt: string,
  whose: Prisma.Sql,
): Promise<number> {
  const [since, until] = [-1, 1].map((side) => addDays(new Date(endedAt), side * POLICY.ceiling.days))
  const [row] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(DISTINCT detail ->> 'interaction_id')::int FROM ledger AS entry
    WHERE subject = ${subject} AND action = 'attested' AND is_scored AND ended_at > ${since} AND ended_at < ${until}
      AND (${whose}) AND ${IS_NOT_VOIDED}`
  return row?.count ?? 0
}

export async function isAnchorAtCeiling(
  db: Queries,
  { subject, capability }: Verdict,
  about: Witnessed['about'],
): Promise<boolean> {
  const whose = Prisma.sql`party = ${about.evaluator_anchor_hash} AND capability = ${capability}`
  return (await countScored(db, subject, about.ended_at, whose)) >= POLICY.ceiling.attested
}

export interface Cluster extends Pick<Payer, 'network'> {
  runId: number
  address: string
  hash: string
}

/** Clusters drift, so it also counts this wallet's own attestations, and those of every wallet that is in its cluster now. */
export async function isClusterAtCeiling(
  db: Queries,
  { subject }: Verdict,
  about: Witnessed['about'],
  cluster: Cluster,
): Promise<boolean> {
  const whose = Prisma.sql`detail ->> 'payer_hash' IS NOT NULL AND (
    party IN (${about.evaluator_anchor_hash}, ${cluster.hash}) OR detail ->> 'payer_hash' = ${about.payer_hash}
    OR (
      SELECT cluster FROM signed_submissions JOIN payer_standings ON payer = signer
      WHERE id = entry.detail ->> 'submission' AND run_id = ${cluster.runId} AND network = ${cluster.network}
      LIMIT 1) = ${cluster.address})`
  return (await countScored(db, subject, about.ended_at, whose)) >= POLICY.paidPerCluster
}
