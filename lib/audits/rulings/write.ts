import type { Prisma, Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { type FindingInDossier, type Ruling, rulingOf } from './read'

/** A pass and a dispute's ruling take turns, so that a pass never lands on top of a dismissal. */
export function lockFinding(tx: Queries, { dossierId, findingId }: FindingInDossier): Promise<void> {
  return lockName(tx, `finding ${dossierId} ${findingId}`)
}

export async function addRuling(
  tx: Queries,
  data: Prisma.FindingRulingUncheckedCreateInput,
): Promise<Ruling> {
  return rulingOf(await tx.findingRuling.create({ data }))
}
