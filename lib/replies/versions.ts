// A finding outlives its report: it is the same finding in each version of the dossier that has it.
import { findingKey } from '@/lib/audits/rulings/cited'
import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { spellTarget, type Target } from '@/lib/policy/targets'
import { AUDIT_OF_TARGET, isPublicAt } from './preview'

/** The spellings of one target under which things have been said of it. */
interface Spellings {
  /** A case holds for every version. */
  cases: string[]
  /** A reply stays with its report, and once public also follows the finding into later ones. */
  replies: string[]
}

interface Said {
  source: keyof Spellings
  target: string
  auditId: number
  dossierId: number
  findingId: string
}

export async function loadSpellings(
  db: Queries,
  subjects: string[],
  targets: Target[],
  now: Date,
): Promise<(target: Target) => Spellings> {
  const findings = targets.filter((target) => target.kind === 'finding')
  const audits =
    findings.length === 0
      ? []
      : await db.audit.findMany({
          where: { id: { in: [...new Set(findings.map(({ auditId }) => auditId))] } },
          select: { id: true, dossierId: true },
        })
  const dossierOf = new Map(audits.map(({ id, dossierId }) => [id, dossierId]))
  const said =
    audits.length === 0
      ? []
      : await db.$queryRaw<Said[]>`
          SELECT source, target, audits.id AS "auditId", dossier_id AS "dossierId", split_part(target, ':', 3) AS "findingId"
          FROM (
            SELECT 'cases' AS source, target FROM cases WHERE subject = ANY (${subjects}::text[])
            UNION SELECT 'replies', target FROM replies WHERE subject = ANY (${subjects}::text[]) AND ${isPublicAt(now)}
          ) AS said JOIN audits ON audits.id = ${AUDIT_OF_TARGET}
          WHERE dossier_id = ANY (${[...dossierOf.values()]}::int[]) ORDER BY audits.id DESC`
  const byFinding = groupBy(said, ({ dossierId, findingId }) => findingKey(dossierId, findingId))
  return (target) => {
    const own = spellTarget(target)
    if (target.kind !== 'finding') return { cases: [own], replies: [own] }
    const others = (
      byFinding.get(findingKey(dossierOf.get(target.auditId) ?? 0, target.findingId)) ?? []
    ).filter(({ auditId }) => auditId !== target.auditId)
    const spelt = (rows: Said[]): string[] => [own, ...rows.map((row) => row.target)]
    return {
      cases: spelt(others.filter(({ source }) => source === 'cases')),
      replies: spelt(
        others.filter(({ source, auditId }) => source === 'replies' && auditId < target.auditId),
      ),
    }
  }
}
