import type { Queries } from '@/lib/db/client'
import type { Remedy, RemedyOf } from '@/lib/policy/cases'

export interface Corrected<Kind extends Remedy['kind']> {
  caseId: number
  subject: string
  remedy: RemedyOf<Kind>
}

/** The corrections of one kind that no appeal has reversed, oldest first. */
export function loadCorrections<Kind extends Remedy['kind']>(
  db: Queries,
  kind: Kind,
  subjects?: string[],
): Promise<Corrected<Kind>[]> {
  return db.$queryRaw`
    SELECT case_id AS "caseId", subject, remedy FROM corrections
    WHERE remedy ->> 'kind' = ${kind} AND (${subjects === undefined} OR subject = ANY (${subjects ?? []}::text[]))
      AND case_id NOT IN (SELECT case_id FROM corrections WHERE is_reversal)
    ORDER BY id`
}
