import type { ReactNode } from 'react'
import { formatCount } from '@/lib/core/text'

/** A list whose first few items show, and whose others open on a click. Each item is an `li`. */
export function Folded({ items, atFirst = 10 }: { items: ReactNode[]; atFirst?: number }): ReactNode {
  const list = (some: ReactNode[]): ReactNode => (
    <ul className="text-sm wrap-anywhere *:border-b *:border-rule *:py-2">{some}</ul>
  )
  return (
    <>
      {list(items.slice(0, atFirst))}
      {items.length > atFirst && (
        <details>
          <summary className="py-2 text-sm text-accent">{formatCount(items.length - atFirst)} more</summary>
          {list(items.slice(atFirst))}
        </details>
      )}
    </>
  )
}
