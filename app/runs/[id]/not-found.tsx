import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'

export default function RunNotFound(): ReactNode {
  return (
    <DeadEnd title="No such run has been published">
      It may still be under way, or have been given up.{' '}
      <Link href="/data#runs" className="link">
        See every published run
      </Link>
      .
    </DeadEnd>
  )
}
