import { formatPercent, plural } from '@/lib/core/text'
import type { Standing } from '@/lib/protocols/reputation/reports'
import type { ReputationEvidence } from '../evidence'
import { RULES } from '../rules'

const { reputationBound, reputationAnchors } = RULES.tiers.proven

function isEnough({ lcb, attesterAnchors }: ReputationEvidence): boolean {
  return lcb >= reputationBound && attesterAnchors >= reputationAnchors
}

/** The RATED capability that speaks best for a service. Null when it has none. */
export function reputationEvidenceOf(standings: readonly Standing[]): ReputationEvidence | null {
  const rated = standings.flatMap(({ state, capability, lcb, n_eff, attester_anchors, top_anchor_share }) =>
    state === 'RATED' && lcb !== undefined
      ? [
          {
            capability,
            lcb,
            nEff: n_eff,
            attesterAnchors: attester_anchors,
            topAnchorShare: top_anchor_share,
          },
        ]
      : [],
  )
  rated.sort((one, other) => Number(isEnough(other)) - Number(isEnough(one)) || other.lcb - one.lcb)
  return rated[0] ?? null
}

export function checkReputation(reputation: ReputationEvidence | null): [isMet: boolean, finding: string] {
  if (!reputation) return [false, 'It has no RATED reputation.']
  const { capability, lcb, nEff, attesterAnchors, topAnchorShare } = reputation
  const largest = attesterAnchors > 0 ? `, the largest giving ${formatPercent(topAnchorShare)}` : ''
  const anchors = `${plural(attesterAnchors, 'attesting anchor')}${largest}`
  return [
    isEnough(reputation),
    `It is RATED for “${capability}” with a bound of ${lcb}, from ${Math.floor(nEff)} effective events and ${anchors}.`,
  ]
}
