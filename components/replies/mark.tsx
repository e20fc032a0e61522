import type { ReactNode } from 'react'
import { Link } from '../ui/link'

const COLOURS = { waiting: 'text-live', corrected: 'text-reliable', replied: 'text-accent' }

/** A word that says a figure has been answered, and leads to the answer. */
export function Mark({
  kind,
  href,
  children,
}: {
  kind: keyof typeof COLOURS
  href: string
  children: ReactNode
}): ReactNode {
  return (
    <Link href={href} className={`tag mr-1 hover:underline ${COLOURS[kind]}`}>
      {children}
    </Link>
  )
}
