import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'

export default function ListNotFound(): ReactNode {
  return (
    <DeadEnd title="There is no such list">
      <Link href="/lists" className="link">
        See every list
      </Link>
      .
    </DeadEnd>
  )
}
