import { Prisma, type Queries } from '@/lib/db/client'
import type { Remedy, RemedyOf } from '@/lib/policy/cases'

export interface Corrected<Kind extends Remedy['kind']> {
  caseId: number
  subject: string
  remedy: RemedyOf<Kind>
}

/** A subquery: the corrections that no appeal has reversed. */
export const CORRECTIONS_IN_FORCE = Prisma.sql`(
  SELECT * FROM corrections WHERE case_id NOT IN (SELECT case_id FROM corrections WHERE is_reversal))`

/** Those of one kind, oldest first. */
export function loadCorrections<Kind extends Remedy['kind']>(
  db: Queries,
  kind: Kind,
  subjects?: string[],
): Promise<Corrected<Kind>[]> {
  return db.$queryRaw`
    SELECT case_id AS "caseId", subject, remedy FROM ${CORRECTIONS_IN_FORCE} AS corrected
    WHERE remedy ->> 'kind' = ${kind} AND (${subjects === undefined} OR subject = ANY (${subjects ?? []}::text[]))
    ORDER BY id`
}
