import type { ReactNode } from 'react'
import { explorerUrl } from '@/lib/core/paths'

/** A network, and whether it is the real one. */
export interface ChainView {
  network: string
  isLive: boolean
}

interface Props {
  chain: ChainView
  kind: 'tx' | 'address'
  id: string
  children?: ReactNode
}

/** A transaction or an address, which leads to a block explorer in live mode. */
export function OnChain({ chain, kind, id, children = id }: Props): ReactNode {
  const href = chain.isLive && explorerUrl(chain.network, kind, id)
  return href ? (
    <a href={href} title={id} rel="noreferrer" className="link font-mono text-xs wrap-anywhere">
      {children}
    </a>
  ) : (
    <span title={id} className="font-mono text-xs wrap-anywhere">
      {children}
    </span>
  )
}
