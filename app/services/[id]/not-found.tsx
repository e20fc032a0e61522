'use client'

import { useParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'
import { withQuery } from '@/lib/core/paths'

export default function ServiceNotFound(): ReactNode {
  const id = decodeURIComponent(useParams<{ id: string }>().id)
  return (
    <DeadEnd title="Nothing is at this address">
      A service's id is its host, and no source lists this one.{' '}
      <Link href={withQuery('/', { q: id })} className="link">
        Search for it
      </Link>
      , or{' '}
      <Link href={withQuery('/submit', { url: id })} className="link">
        submit it
      </Link>
      .
    </DeadEnd>
  )
}
