import type { ReactNode } from 'react'
import { endpointPath } from '@/lib/core/paths'
import { Link } from '../ui/link'

export function EndpointLink({ endpointId, url }: { endpointId: number; url: string }): ReactNode {
  return (
    <Link
      href={endpointPath(endpointId)}
      className="link line-clamp-3 font-mono text-xs leading-5 wrap-anywhere"
    >
      {url}
    </Link>
  )
}
