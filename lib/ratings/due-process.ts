import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { type Corrected, loadCorrections } from '@/lib/disputes/corrections'
import type { Remedy } from '@/lib/policy/cases'
import { PROOF_KINDS, type ProofKind } from '@/lib/policy/proofs'

/** An exclusion is corrected where payments are screened, and its case comes with the demand. */
const KINDS = ['probe', 'category', 'listing', 'ledger', 'payment'] as const

/** What has been proven of a service, and ruled about it. */
export interface DueProcess {
  ownerProofs: ProofKind[]
  /** Oldest first within each kind. */
  corrections: Corrected<Remedy['kind']>[]
}

/** A function that gives what is in force for any of these services. */
export async function loadDueProcess(db: Queries, ids: string[]): Promise<(id: string) => DueProcess> {
  const proofs = groupBy(
    await db.proof.groupBy({ by: ['subject', 'kind'], where: { subject: { in: ids }, state: 'verified' } }),
    ({ subject }) => subject,
  )
  const inForce: DueProcess['corrections'][] = []
  for (const kind of KINDS) inForce.push(await loadCorrections<Remedy['kind']>(db, kind, ids))
  const corrections = groupBy(inForce.flat(), ({ subject }) => subject)
  return (id) => ({
    ownerProofs: PROOF_KINDS.filter((kind) => proofs.get(id)?.some((proof) => proof.kind === kind)),
    corrections: corrections.get(id) ?? [],
  })
}
