import { formatPercent, plural } from '@/lib/core/text'
import type { Standing } from '@/lib/protocols/reputation/reports'
import type { ReputationEvidence } from '../evidence'
import { RULES } from '../rules'

const { reputationBound, reputationAnchors } = RULES.tiers.proven

function isEnough({ lcb, attesterAnchors }: ReputationEvidence): boolean {
  return lcb >= reputationBound && attesterAnchors >= reputationAnchors
}

function evidenceOf({ capability, lcb = 0, n_eff, ...context }: Standing): ReputationEvidence {
  return {
    capability,
    lcb,
    nEff: n_eff,
    attesterAnchors: context.attester_anchors,
    topAnchorShare: context.top_anchor_share,
    valueJudgmentShare: context.value_judgment_share,
  }
}

/** The RATED capability that speaks best for a service. Null when it has none. */
export function reputationEvidenceOf(standings: readonly Standing[]): ReputationEvidence | null {
  const rated = standings.filter(({ state }) => state === 'RATED').map(evidenceOf)
  rated.sort((one, other) => Number(isEnough(other)) - Number(isEnough(one)) || other.lcb - one.lcb)
  return rated[0] ?? null
}

/** The standard allows no score to be shown without this much context. */
export function checkReputation(reputation: ReputationEvidence | null): [isMet: boolean, finding: string] {
  if (!reputation) return [false, 'It has no RATED reputation.']
  const { capability, lcb, nEff, attesterAnchors, topAnchorShare, valueJudgmentShare } = reputation
  const judged = valueJudgmentShare > 0 ? ` (${formatPercent(valueJudgmentShare)} value judgments)` : ''
  const largest = attesterAnchors > 0 ? `, the largest giving ${formatPercent(topAnchorShare)}` : ''
  const sample = `${plural(Math.floor(nEff), 'effective event')}${judged} and ${plural(attesterAnchors, 'attesting anchor')}`
  return [
    isEnough(reputation),
    `It is RATED for “${capability}” with a bound of ${lcb}, from ${sample}${largest}.`,
  ]
}
