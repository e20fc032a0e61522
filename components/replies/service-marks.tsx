import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import { ROLES } from '@/lib/policy/proofs'
import type { ServiceRow } from '@/lib/queries/services'
import { Mark } from './mark'

/** For a row of the ranked table. A complaint disputes no figure, so it has a word of its own. */
export function ServiceMarks({ service: { id, contests, proceedings } }: { service: ServiceRow }): ReactNode {
  const waiting = contests.flatMap(({ figure, waiting }) => (waiting.length > 0 ? [figure] : []))
  const [reply] = proceedings.replies
  if (waiting.length === 0 && !reply) return null
  const path = servicePath(id)
  return (
    <span className="mt-1 flex flex-wrap gap-y-1">
      {waiting.some((figure) => figure !== 'complaints') && (
        <Mark kind="waiting" href={`${path}#cases`}>
          Under review
        </Mark>
      )}
      {waiting.includes('complaints') && (
        <Mark kind="waiting" href={`${path}#cases`}>
          Complaint open
        </Mark>
      )}
      {reply && (
        <Mark kind="replied" href={path}>
          {ROLES[reply.party.role].label} replied
        </Mark>
      )}
    </span>
  )
}
