import { Fragment, type ReactNode } from 'react'
import { casePath, disputePath, replyPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { readTarget } from '@/lib/policy/targets'
import type { Proceedings } from '@/lib/replies/proceedings'
import { Link } from '../ui/link'
import { Mark } from './mark'
import { ReplyList } from './reply-list'

/** What has been said of one thing. It draws nothing if nothing has. */
export function ProceedingsNote({
  of: { target, underReview, correction, replies },
}: {
  of: Proceedings
}): ReactNode {
  return (
    <>
      {underReview && (
        <p className="my-1.5 text-xs text-muted">
          <Mark kind="waiting" href={casePath(underReview.id)}>
            Under review
          </Mark>{' '}
          Case {underReview.id} is due a ruling by {formatDay(underReview.dueAt)}. Until it has one, this
          still counts.
        </p>
      )}
      {correction && (
        <p className="my-1.5 text-xs text-muted wrap-anywhere">
          <Mark kind="corrected" href={casePath(correction.caseId)}>
            Corrected
          </Mark>{' '}
          On {formatDay(correction.at)}, by case {correction.caseId}. {correction.summary}
          {readTarget(target)?.kind !== 'finding' && ' Ratings show it from the run after.'}
        </p>
      )}
      <ReplyList replies={replies} />
    </>
  )
}

interface LinkProps {
  of: Pick<Proceedings, 'subject' | 'target'> & Partial<Proceedings>
  /** Names the thing, since a page has many such links. */
  about: string
  canDispute?: boolean
}

/** The owner's ways to answer one thing. */
export function AnswerLinks({
  of: { subject, target, underReview },
  about,
  canDispute,
}: LinkProps): ReactNode {
  if (subject === null) return null
  const links = [
    ...(canDispute && !underReview ? [['Dispute', disputePath(subject, target), about] as const] : []),
    ['Reply', replyPath(subject, target), `to ${about}`] as const,
  ]
  return (
    <span className="text-xs font-normal whitespace-nowrap text-muted">
      {links.map(([act, href, object], index) => (
        <Fragment key={act}>
          {index > 0 && ' · '}
          <Link href={href} rel="nofollow" aria-label={`${act} ${object}`} className="term">
            {act}
          </Link>
        </Fragment>
      ))}
    </span>
  )
}
