import type { ReactNode } from 'react'
import type { ServiceRow } from '@/lib/queries/services'
import { measuredPoints } from './format'
import { Figure } from './layout'

/** A trust score, over the points that could be measured. */
export function TrustFigure({ trust }: Pick<ServiceRow, 'trust'>): ReactNode {
  return (
    <Figure
      value={trust.score?.toFixed(1) ?? null}
      note={trust.score === null ? 'not measured' : `of ${measuredPoints(trust)} measured`}
      isStrong
    />
  )
}
