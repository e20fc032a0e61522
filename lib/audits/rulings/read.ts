import type { Prisma, Queries } from '@/lib/db/client'
import type { FindingOutcome } from '@/lib/policy/audits'

/** What a reviewer made of a finding. It holds for every version of the dossier that has the finding. */
export interface Ruling {
  outcome: FindingOutcome
  reviewer: string
  reasons: string
  /** Null unless a dispute led to it. */
  caseId: number | null
  at: string
}

export function rulingOf(row: Prisma.FindingRulingGetPayload<object>): Ruling {
  const { reviewer, reasons, caseId } = row
  return { outcome: row.outcome as FindingOutcome, reviewer, reasons, caseId, at: row.at.toISOString() }
}

/** Gives a function that tells the ruling that stands on any finding of these dossiers. */
export async function loadRulings(
  db: Queries,
  dossierIds: number[],
): Promise<(dossierId: number, findingId: string) => Ruling | null> {
  const rows = await db.findingRuling.findMany({
    where: { dossierId: { in: dossierIds } },
    orderBy: { id: 'asc' },
  })
  const latest = new Map(rows.map((row) => [`${row.dossierId} ${row.findingId}`, rulingOf(row)]))
  return (dossierId, findingId) => latest.get(`${dossierId} ${findingId}`) ?? null
}

export interface FindingInDossier {
  dossierId: number
  findingId: string
}

export async function findRuling(db: Queries, where: FindingInDossier): Promise<Ruling | null> {
  const row = await db.findingRuling.findFirst({ where, orderBy: { id: 'desc' } })
  return row && rulingOf(row)
}

/** The account whose pass upheld a finding, if any did. */
export async function findUpholder(
  db: Queries,
  { dossierId, findingId }: FindingInDossier,
): Promise<string | null> {
  const row = await db.findingRuling.findFirst({ where: { dossierId, findingId, outcome: 'upheld' } })
  return row?.reviewerId ?? null
}
