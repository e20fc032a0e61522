'use client'

import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Link } from '../ui/link'

const PAGES = [
  { href: '/', label: 'Ratings', covers: /^\/($|services|endpoints)/ },
  { href: '/rankings', label: 'Rankings', covers: /^\/(rankings|organizations)/ },
  { href: '/ecosystem', label: 'Ecosystem', covers: /^\/(ecosystem|wallets)/ },
  { href: '/sources', label: 'Sources', covers: /^\/sources/ },
  { href: '/methodology', label: 'Methodology', covers: /^\/methodology/ },
  { href: '/submit', label: 'Submit', covers: /^\/submit/ },
]

export function Navigation(): ReactNode {
  const path = usePathname()
  return (
    <nav
      aria-label="Main"
      className="-mb-px flex flex-wrap gap-x-1.5 text-xs max-sm:w-full max-sm:justify-between max-sm:tracking-tight sm:gap-x-5 sm:text-sm"
    >
      {PAGES.map(({ href, label, covers }) => (
        <Link
          key={href}
          href={href}
          aria-current={covers.test(path) ? 'page' : undefined}
          className="border-b-2 border-[transparent] py-2.5 text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink sm:py-3.5"
        >
          {label}
        </Link>
      ))}
    </nav>
  )
}
