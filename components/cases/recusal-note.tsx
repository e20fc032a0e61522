import type { ReactNode } from 'react'
import type { Recusal } from '@/lib/policy/case-parties'

export function RecusalNote({ bar, hasReviewer }: Recusal): ReactNode {
  return (
    bar && (
      <span className="mt-1 block text-xs">
        Not yours to rule on. {bar}{' '}
        {!hasReviewer && (
          <strong className="font-medium text-failing">
            No reviewer can: the operator must name another.
          </strong>
        )}
      </span>
    )
  )
}
