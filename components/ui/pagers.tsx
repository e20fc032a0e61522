import type { ReactNode } from 'react'
import { withQuery } from '@/lib/core/paths'
import { Pager } from './pager'

/** For a page of several lists. Each list's name is its parameter and its section's id, and paging one keeps the rest. */
export function pagersOf<List extends string>(
  path: string,
  pages: Record<List, number>,
): (list: List, total: number) => ReactNode {
  const turned = Object.fromEntries(Object.entries<number>(pages).filter(([, page]) => page > 1))
  return (list, total) => (
    <Pager
      label={`Pages of ${list}`}
      page={pages[list]}
      total={total}
      hrefOf={(page) => `${withQuery(path, { ...turned, [list]: page })}#${list}`}
    />
  )
}
