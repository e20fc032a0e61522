// What has been said of the things that a check's reasons rest on.
import { uniqueBy } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import type { CaseSummary } from '@/lib/disputes/read'
import type { CheckReason } from '@/lib/policy/check/answer'
import type { Facts } from '@/lib/policy/check/facts'
import { RULES_BY_CODE } from '@/lib/policy/check/rules'
import { readTarget, type Target } from '@/lib/policy/targets'
import { type Asked, loadProceedings } from '@/lib/replies/proceedings'
import type { Reply } from '@/lib/replies/read'

const MOST = { targets: 20, replies: 20 }

export interface Answers {
  replies: Reply[]
  cases: CaseSummary[]
}

/** Of those targets that begin in one of these ways, the ones that have a reply or a case that waits. */
async function loadAnswered(db: Database, subject: string, beginnings: string[]): Promise<Target[]> {
  const rows = await lookUp<{ target: string }>(db)`
    SELECT target FROM (
      SELECT subject, target, id, true AS is_waiting FROM cases WHERE is_waiting
      UNION ALL SELECT subject, target, id, false FROM replies) AS said
    WHERE subject = ${subject} AND target ^@ ANY (${beginnings}::text[])
    GROUP BY target ORDER BY target = 'rating' DESC, bool_or(is_waiting) DESC, max(id) DESC LIMIT ${MOST.targets}`
  return rows.flatMap(({ target }) => readTarget(target) ?? [])
}

export async function loadCheckAnswers(
  db: Database,
  { service, endpoint, now }: Facts,
  reasons: CheckReason[],
): Promise<Answers> {
  if (!service) return { replies: [], cases: [] }
  const kinds = new Set(reasons.flatMap(({ code }) => RULES_BY_CODE.get(code)?.bearsOn ?? []))
  // Only the findings that count are asked about, since others may still be in their preview.
  const findings = service.upheldFindings.flatMap(({ auditId, findingId }): Target[] => [
    { kind: 'finding', auditId, findingId },
  ])
  kinds.delete('finding')
  const beginnings = [
    'rating',
    ...(endpoint ? [`probe:${endpoint.id}:`] : []),
    ...[...kinds].map((kind) => `${kind}:`),
  ]

  const proceedingsOn = async (targets: Target[]): Promise<Answers> => {
    if (targets.length === 0) return { replies: [], cases: [] }
    const asked = targets.map((target): Asked => ({ subjects: [service.id], target }))
    const all = asked.map(await loadProceedings(db, asked, now))
    return {
      replies: all.flatMap(({ replies }) => replies),
      cases: all.flatMap(({ underReview }) => underReview ?? []),
    }
  }
  const { replies, cases } = await proceedingsOn([
    ...findings,
    ...(await loadAnswered(db, service.id, beginnings)),
  ])
  const toCases = await proceedingsOn(cases.map(({ id }) => ({ kind: 'case', caseId: id })))
  const ownersFirst = uniqueBy([...replies, ...toCases.replies], ({ id }) => id).sort(
    (one, other) => Number(other.party.role === 'owner') - Number(one.party.role === 'owner'),
  )
  return { replies: ownersFirst.slice(0, MOST.replies), cases }
}
