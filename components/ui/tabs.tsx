import type { ComponentProps, ReactNode } from 'react'
import { Link } from './link'

export function Tabs({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav aria-label={label} className="mt-3 mb-1 flex flex-wrap gap-1 text-sm">
      {children}
    </nav>
  )
}

export function Tab({ isCurrent, ...link }: ComponentProps<typeof Link> & { isCurrent: boolean }): ReactNode {
  return (
    <Link
      {...link}
      aria-current={isCurrent ? 'true' : undefined}
      className="rounded-sm border border-[transparent] px-2 py-1 font-medium hover:bg-wash aria-[current]:border-edge aria-[current]:bg-card"
    />
  )
}
