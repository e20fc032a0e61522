import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'
import { commissionPath } from '@/lib/core/paths'
import { ORDER_DAYS } from '@/lib/policy/orders'

export default function NoSuchOrder(): ReactNode {
  return (
    <DeadEnd title="There is no such order">
      Check the address. An order that was paid anything is kept for good, and any other is forgotten after{' '}
      {ORDER_DAYS.watched} days.{' '}
      <Link href={commissionPath()} className="link">
        Commission an audit
      </Link>
    </DeadEnd>
  )
}
