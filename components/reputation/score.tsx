import type { ReactNode } from 'react'
import { formatCount, plural } from '@/lib/core/text'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import type { Evidence, Quality } from '@/lib/protocols/reputation/reports'
import { formatShare } from '../ui/format'
import { STAT_GRID, Stat } from '../ui/stat'
import { formatSample, formatScore } from './format'

const FORMULA_RULE = '/methodology#bureau-formula'
const PARTIES_RULE = '/methodology#bureau-parties'

/** The bound, with everything that the standard requires beside it. */
export function Score({ quality, evidence }: { quality: Quality; evidence: Evidence }): ReactNode {
  const { lcb, n_eff } = quality
  const isThin = n_eff < FORMULA.unprovenBelow
  return (
    <div id="reputation-score" className={`${STAT_GRID} sm:grid-cols-3 lg:grid-cols-6`}>
      <Stat
        href={FORMULA_RULE}
        label="Lower bound"
        value={lcb === undefined ? null : formatScore(lcb)}
        note={lcb === undefined ? 'none on so small a sample' : 'of its quality, from 0 to 1'}
      />
      <Stat
        href={FORMULA_RULE}
        label="Effective sample"
        value={`${formatSample(n_eff)}${isThin ? ` of ${FORMULA.unprovenBelow}` : ''}`}
        note={`${plural(evidence.events, 'event')}, weighed by age`}
      />
      <Stat
        href={PARTIES_RULE}
        label="Attester anchors"
        value={formatCount(evidence.attester_anchors)}
        note="parties that signed a verdict"
      />
      <Stat
        href={PARTIES_RULE}
        label="Top anchor share"
        value={evidence.attester_anchors === 0 ? null : formatShare(evidence.top_anchor_share)}
        note={evidence.attester_anchors === 0 ? 'no verdict has scored' : 'of the signed verdicts'}
      />
      <Stat
        href={PARTIES_RULE}
        label="Caller anchors"
        value={formatCount(evidence.caller_anchors)}
        note={
          evidence.caller_anchors === 0
            ? 'no call has scored'
            : `top: ${formatShare(evidence.top_caller_share)} of the weight`
        }
      />
      <Stat
        href="/methodology#bureau-outcomes"
        label="Value judgments"
        value={evidence.events === 0 ? null : formatShare(evidence.value_judgment_share)}
        note={evidence.events === 0 ? 'nothing has scored' : 'of the weight judges a spend'}
      />
    </div>
  )
}
