import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'

export default function NotFound(): ReactNode {
  return (
    <DeadEnd title="Nothing is at this address">
      It may be mistyped, or not published yet.{' '}
      <Link href="/" className="link">
        Search the ratings
      </Link>
      , or{' '}
      <Link href="/submit" className="link">
        submit a service
      </Link>
      .
    </DeadEnd>
  )
}
