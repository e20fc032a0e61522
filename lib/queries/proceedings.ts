// Proceedings, placed beside the figures of a service that they are about.
import { groupBy } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { FIGURES, type Figure } from '@/lib/policy/figures'
import { type Asked, loadProceedings, loadSaid, type Proceedings } from '@/lib/replies/proceedings'

const CASES_NAMED = 5
const ENTRIES_SHOWN = 20

/** The latest few cases that bear on one figure. */
export interface Contest {
  figure: Figure
  waiting: number[]
  /** Those whose correction is in force. */
  upheld: number[]
}

export interface ServiceProceedings {
  /** Of its rating. */
  proceedings: Proceedings
  categoryProceedings: Proceedings
  contests: Contest[]
}

async function loadContests(db: Database, subjects: string[]): Promise<(subject: string) => Contest[]> {
  if (subjects.length === 0) return () => []
  const rows = await lookUp<Omit<Contest, 'figure'> & { subject: string; kind: keyof typeof FIGURES }>(db)`
    SELECT subject, split_part(target, ':', 1) AS kind,
      coalesce((array_agg(id ORDER BY id DESC) FILTER (WHERE is_waiting))[:${CASES_NAMED}::int], '{}') AS waiting,
      coalesce((array_agg(id ORDER BY id DESC) FILTER (WHERE is_upheld))[:${CASES_NAMED}::int], '{}') AS upheld
    FROM cases, LATERAL (SELECT NOT bool_or(is_reversal) AS is_upheld FROM corrections WHERE case_id = cases.id) AS ruled
    WHERE subject = ANY (${subjects}::text[]) AND (is_waiting OR is_upheld)
    GROUP BY 1, 2 ORDER BY 1, 2`
  const bySubject = groupBy(rows, ({ subject }) => subject)
  return (subject) =>
    bySubject
      .get(subject)
      ?.map(({ kind, waiting, upheld }) => ({ figure: FIGURES[kind], waiting, upheld })) ?? []
}

/** Gives a function that tells those of any of these services. */
export async function loadServiceProceedings(
  db: Database,
  ids: string[],
): Promise<(id: string) => ServiceProceedings> {
  const asked = (id: string, kind: 'rating' | 'category'): Asked => ({ subjects: [id], target: { kind } })
  const said = await loadSaid(db, ids)
  const [proceedingsOf, contestsOf] = await Promise.all([
    loadProceedings(
      db,
      ids.flatMap((id) => [asked(id, 'rating'), asked(id, 'category')]),
      new Date(),
      said,
    ),
    loadContests(db, [...new Set(said.flatMap(({ subject, isCase }) => (isCase ? subject : [])))]),
  ])
  return (id) => ({
    proceedings: proceedingsOf(asked(id, 'rating')),
    categoryProceedings: proceedingsOf(asked(id, 'category')),
    contests: contestsOf(id),
  })
}

export type AnsweredEntry = Proceedings & { seq: number }

/** The ledger entries of a subject that are under review, corrected or answered: those under review first. */
export async function listAnsweredEntries(db: Database, subject: string): Promise<AnsweredEntry[]> {
  const entries = await lookUp<{ seq: number }>(db)`
    SELECT split_part(target, ':', 2)::float8 AS seq FROM (
      SELECT subject, target, is_waiting FROM cases WHERE is_waiting OR state = 'upheld'
      UNION ALL SELECT subject, target, NULL FROM replies) AS said
    WHERE subject = ${subject} AND target LIKE 'ledger:%'
    GROUP BY target ORDER BY bool_or(is_waiting) NULLS LAST, seq DESC LIMIT ${ENTRIES_SHOWN}`
  const asked = ({ seq }: { seq: number }): Asked => ({
    subjects: [subject],
    target: { kind: 'ledger', seq },
  })
  const proceedingsOf = await loadProceedings(db, entries.map(asked))
  return entries.map((entry) => ({ ...entry, ...proceedingsOf(asked(entry)) }))
}
