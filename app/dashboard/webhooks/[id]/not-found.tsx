import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'
import { webhooksPath } from '@/lib/core/paths'

export default function NoSuchWebhook(): ReactNode {
  return (
    <DeadEnd title="You have no such webhook">
      It may have been deleted, or belong to another account.{' '}
      <Link href={webhooksPath()} className="link">
        See your webhooks
      </Link>
    </DeadEnd>
  )
}
