// A client component, so that a page carries its 500 cells once as markup and once as data, and not twice as markup.
'use client'

import type { ReactNode } from 'react'
import type { SubScore } from '@/lib/scoring/scorecard/scorecard'
import { ScoreBar } from './bar'
import { describeExtent, NOT_MEASURED } from './format'

type Brief = Pick<SubScore, 'label' | 'score' | 'coverage' | 'ceiling'>

function Cell({ subScore }: { subScore: Brief }): ReactNode {
  const { label, score, coverage } = subScore
  const words = score === null ? NOT_MEASURED : describeExtent(subScore)
  return (
    <td
      title={`${label}: ${words}`}
      className={`px-0.5 text-center sm:px-1 relative max-xl:pt-0 max-xl:text-xs`}
    >
      {score === null ? (
        <span aria-hidden="true" className="text-muted">
          —
        </span>
      ) : (
        Math.round(score)
      )}
      <span className="sr-only"> ({words})</span>
      <ScoreBar earned={(score ?? 0) / 100} coverage={coverage} className="mt-1 h-2" />
    </td>
  )
}

export function SubScoreCells({ subScores }: { subScores: Brief[] }): ReactNode {
  return subScores.map((subScore) => <Cell key={subScore.label} subScore={subScore} />)
}
