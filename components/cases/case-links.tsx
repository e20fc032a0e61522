import type { ReactNode } from 'react'
import { withQuery } from '@/lib/core/paths'
import { Link } from '../ui/link'

const PAGES = [
  ['/cases', 'Cases'],
  ['/corrections', 'Corrections'],
  ['/cases/new', 'Open a dispute'],
  ['/queue', "Reviewers' queue"],
] as const

/** Leads from one page about cases to the others, and keeps to the service. */
export function CaseLinks({
  from,
  subject,
}: {
  from: (typeof PAGES)[number][0]
  subject?: string
}): ReactNode {
  return (
    <nav aria-label="Due process" className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-sm">
      {PAGES.filter(([path]) => path !== from).map(([path, label]) => (
        <Link key={path} href={path === '/queue' ? path : withQuery(path, { subject })} className="link">
          {label}
        </Link>
      ))}
    </nav>
  )
}
