'use client'

import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Link } from '../ui/link'

interface Page {
  href: string
  label: string
  /** What stands for the label on a phone, where the row is full. */
  short?: string
  covers: RegExp
}

const TO_READ: Page[] = [
  { href: '/', label: 'Ratings', covers: /^\/($|services|endpoints|replies)/ },
  { href: '/rankings', label: 'Rankings', covers: /^\/(rankings|organizations)/ },
  { href: '/audits', label: 'Audits', covers: /^\/(audits|orders)/ },
  { href: '/ecosystem', label: 'Ecosystem', covers: /^\/(ecosystem|wallets)/ },
  { href: '/cases', label: 'Cases', covers: /^\/(cases|corrections|queue)/ },
  { href: '/sources', label: 'Sources', covers: /^\/sources/ },
  { href: '/methodology', label: 'Methodology', short: 'Method', covers: /^\/methodology/ },
]

const TO_ACT: Page[] = [
  { href: '/submit', label: 'Submit', covers: /^\/submit/ },
  { href: '/claim', label: 'Claim', covers: /^\/claim/ },
  { href: '/dashboard', label: 'Dashboard', covers: /^\/(dashboard|sign-in)/ },
]

function Links({ name, pages, className }: { name: string; pages: Page[]; className: string }): ReactNode {
  const path = usePathname()
  return (
    <nav aria-label={name} className={`-mb-px flex flex-wrap text-xs sm:gap-x-5 sm:text-sm ${className}`}>
      {pages.map(({ href, label, short, covers }) => (
        <Link
          key={href}
          href={href}
          aria-label={short && label}
          aria-current={covers.test(path) ? 'page' : undefined}
          className="border-b-2 border-[transparent] py-2.5 text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink lg:py-3.5"
        >
          {short && <span className="sm:hidden">{short}</span>}
          <span className={short && 'max-sm:hidden'}>{label}</span>
        </Link>
      ))}
    </nav>
  )
}

/** On a narrow screen the owners' links share the first row with the name, and the rest take the second. */
export function Navigation(): ReactNode {
  return (
    <>
      <Links
        name="Main"
        pages={TO_READ}
        className="gap-x-1.5 max-lg:order-last max-lg:w-full max-sm:justify-between max-sm:tracking-tight lg:ml-auto"
      />
      <Links name="Owners" pages={TO_ACT} className="gap-x-4 font-medium" />
    </>
  )
}
