import type { ReactNode } from 'react'
import { EmptyState } from '../ui/layout'
import { Link } from '../ui/link'
import { DeadEnd } from './dead-end'

const TITLE = 'This address has a mistake in it'

interface Props {
  problem: string
  back: string
  /** The page has a heading of its own above this. */
  isInline?: boolean
}

export function BadAddress({ problem, back, isInline = false }: Props): ReactNode {
  const advice = (
    <>
      In its query, {problem}{' '}
      <Link href={back} className="link">
        Start again
      </Link>
      .
    </>
  )
  return isInline ? (
    <EmptyState title={TITLE}>{advice}</EmptyState>
  ) : (
    <DeadEnd title={TITLE}>{advice}</DeadEnd>
  )
}
