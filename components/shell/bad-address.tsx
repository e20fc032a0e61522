import type { ReactNode } from 'react'
import { EmptyState } from '../ui/layout'
import { Link } from '../ui/link'

export function BadAddress({ problem, back }: { problem: string; back: string }): ReactNode {
  return (
    <EmptyState title="This address has a mistake in it">
      In its query, {problem}{' '}
      <Link href={back} className="link">
        Start again
      </Link>
      .
    </EmptyState>
  )
}
