// Plain anchors: a page has dozens, and the router's own would not mark the rule as `:target`.
import type { ReactNode } from 'react'

/** A term that leads to its rule on the methodology page. */
export function Rule({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <a href={`/methodology#${id}`} className="term">
      {children}
    </a>
  )
}

export function RulesLink({ id, children = 'The rules' }: { id: string; children?: ReactNode }): ReactNode {
  return (
    <a href={`/methodology#${id}`} className="link">
      {children}
    </a>
  )
}
