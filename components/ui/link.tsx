import NextLink from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

/** Every page is rendered on request, so prefetching a table's links would render fifty pages for nothing. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />
}
