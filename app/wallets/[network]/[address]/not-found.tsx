'use client'

import { useParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/shell/dead-end'
import { Link } from '@/components/ui/link'
import { readWalletId } from '@/lib/core/paths'

export default function WalletNotFound(): ReactNode {
  const { network, address } = useParams<{ network: string; address: string }>()
  const id = readWalletId({ network: decodeURIComponent(network), address: decodeURIComponent(address) })
  return (
    <DeadEnd
      title={
        typeof id === 'string' ? 'This is not a wallet that we can read' : 'We have no record of this wallet'
      }
    >
      {typeof id === 'string'
        ? id
        : 'A wallet has a page when its network was read, and a service lists or quotes it or it was lately seen paying one.'}{' '}
      <Link href="/ecosystem" className="link">
        See what was read
      </Link>
      .
    </DeadEnd>
  )
}
