import type { ReactNode } from 'react'
import { LISTING_SOURCES } from '@/lib/core/sources'
import { WARNINGS } from '@/lib/protocols/warnings'
import type { ListingView } from '@/lib/queries/endpoints'

export function ListingList({ listings }: { listings: ListingView[] }): ReactNode {
  if (listings.length === 0)
    return (
      <p className="text-sm text-muted">No source lists this endpoint any more, so it is no longer probed.</p>
    )
  return (
    <ul className="space-y-3 text-sm">
      {listings.map(({ source, feed, name, description, verified, warnings }) => (
        <li key={`${feed} ${name}`} className="wrap-anywhere">
          <span className="font-medium">{LISTING_SOURCES[source]}</span>{' '}
          <span className="text-xs text-muted">
            {[
              source === 'bazaar' && feed.replace('bazaar:', ''),
              name,
              verified ? 'checked by the source' : 'not checked by a third party',
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
          <span className="block max-w-3xl text-muted">{description}</span>
          {warnings.map((warning) => (
            <span key={warning} className="block text-xs">
              Warning: {WARNINGS[warning]}
            </span>
          ))}
        </li>
      ))}
    </ul>
  )
}
