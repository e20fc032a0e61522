import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import type { ServiceRow } from '@/lib/queries/services'
import { Link } from './link'

/** A long name gives way to the host, which is the part that cannot be made up. */
export function ServiceName({ service: { id, name, host } }: { service: ServiceRow }): ReactNode {
  return (
    <span className="block items-baseline gap-2 sm:flex">
      <Link href={servicePath(id)} className="block truncate font-medium hover:underline">
        {name}
      </Link>
      {name !== id && <span className="block shrink-0 truncate text-xs text-muted sm:max-w-3/5">{host}</span>}
    </span>
  )
}
