import type { ReactNode } from 'react'
import { formatCount } from '@/lib/core/text'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import type { Standing } from '@/lib/protocols/reputation/reports'
import { formatShare } from '../ui/format'
import { Figure } from '../ui/layout'
import { formatSample, formatScore } from './format'

export const STANDING_COLUMNS = ['Lower bound', 'Effective sample', 'Attester anchors']

/** A score in a table's row, with everything that the standard requires beside it. */
export function StandingCells({ standing }: { standing: Omit<Standing, 'capability'> }): ReactNode {
  const { lcb, n_eff, attester_anchors, top_anchor_share, value_judgment_share } = standing
  return (
    <>
      <td className="text-right">
        <Figure value={lcb === undefined ? null : formatScore(lcb)} isStrong />
      </td>
      <td className="text-right">
        <Figure
          value={formatSample(n_eff)}
          note={n_eff < FORMULA.unprovenBelow && `of ${FORMULA.unprovenBelow}`}
        />
        {value_judgment_share > 0 && (
          <span className="block text-xs text-muted">
            {formatShare(value_judgment_share)} value judgments
          </span>
        )}
      </td>
      <td className="text-right">
        <Figure
          value={formatCount(attester_anchors)}
          note={attester_anchors > 0 && `top ${formatShare(top_anchor_share)}`}
        />
      </td>
    </>
  )
}
