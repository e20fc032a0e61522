import { Fragment, type ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import type { Edition } from '@/lib/queries/edition'
import { EmptyState } from '../ui/layout'
import { Link } from '../ui/link'
import { NewerRatings } from './newer-ratings'

interface Props {
  edition: Edition | null
  /** The pages above this one, outermost first. */
  trail?: [label: string, href: string][]
  /** This page's own name. Without one, no trail is shown. */
  children?: ReactNode
}

/** Heads every page: where the reader is, and when the figures are from. */
export function Dateline({ edition, trail = [], children }: Props): ReactNode {
  const asOf = edition?.asOf.toISOString() ?? null
  return (
    <div className="mb-3 flex flex-wrap justify-between gap-x-6 gap-y-1 text-xs text-muted">
      {children && (
        <p className="min-w-0 wrap-anywhere">
          {trail.map(([label, href]) => (
            <Fragment key={href}>
              <Link href={href} className="link">
                {label}
              </Link>
              {' / '}
            </Fragment>
          ))}
          {children}
        </p>
      )}
      <p>
        {asOf ? (
          <>
            Updated <time dateTime={asOf}>{formatTime(asOf)}</time>
            {edition?.backdated && ' (backdated run)'}
          </>
        ) : (
          'Nothing published yet'
        )}
        <NewerRatings shown={asOf} />
      </p>
    </div>
  )
}

export function AwaitingFirstRun(): ReactNode {
  return (
    <EmptyState title="No run has been published yet">
      Ratings appear here by themselves when the first run ends: within seconds in the sandbox, and after
      every listed host has been probed in live mode.
    </EmptyState>
  )
}
