import type { ReactNode } from 'react'
import type { Unissued } from '@/lib/api/bureau/pages'
import { EmptyState } from '../ui/layout'

const CAUSES: Record<Unissued['cause'], [title: string, why: string]> = {
  unknown: [
    'There is no report',
    'A record begins when a source lists an agent, a reporter sees it, or it enrols.',
  ],
  allowance: [
    'Your allowance of reports is spent',
    'Each is computed and signed afresh, so an address may ask for only so many a minute.',
  ],
  failure: ['The report could not be issued', 'That is a failure of ours, and says nothing about any agent.'],
}

export function NoReport({ cause, detail }: Unissued): ReactNode {
  const [title, why] = CAUSES[cause]
  return (
    <EmptyState title={title}>
      {/* cli/site/kept-pages.mjs sends no page with this attribute to another visitor. */}
      <span {...(cause !== 'unknown' && { 'data-passing': '' })}>
        {why} {detail}
      </span>
    </EmptyState>
  )
}
