import type { ComponentProps, ReactNode } from 'react'
import { PageHeading } from '../ui/layout'

/** A whole page that only says why there is nothing, and where to go. */
export function DeadEnd(props: ComponentProps<typeof PageHeading>): ReactNode {
  return (
    <div className="py-16">
      <PageHeading {...props} />
    </div>
  )
}
