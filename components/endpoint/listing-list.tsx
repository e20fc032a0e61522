import type { ReactNode } from 'react'
import { LISTING_SOURCES } from '@/lib/core/sources'
import { WARNINGS } from '@/lib/protocols/warnings'
import type { AnsweredListing } from '@/lib/queries/listing-proceedings'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'

export function ListingList({ listings }: { listings: AnsweredListing[] }): ReactNode {
  if (listings.length === 0)
    return (
      <p className="text-sm text-muted">No source lists this endpoint any more, so it is no longer probed.</p>
    )
  return (
    <ul className="space-y-3 text-sm">
      {listings.map(({ id, source, feed, name, description, verified, warnings, isStruck, proceedings }) => (
        <li key={id} className="wrap-anywhere">
          <span className="font-medium">{LISTING_SOURCES[source]}</span>{' '}
          <span className="text-xs text-muted">
            {[
              source === 'bazaar' && feed.replace('bazaar:', ''),
              name,
              verified ? 'checked by the source' : 'not checked by a third party',
              isStruck && 'struck by a ruling',
            ]
              .filter(Boolean)
              .join(' · ')}
            {' · '}
          </span>
          <AnswerLinks
            of={proceedings}
            about={`the listing in ${LISTING_SOURCES[source]}`}
            canDispute={!isStruck}
          />
          <span className={`block max-w-3xl text-muted ${isStruck ? 'line-through' : ''}`}>
            {description}
          </span>
          {warnings.map((warning) => (
            <span key={warning} className="block text-xs">
              Warning: {WARNINGS[warning]}
            </span>
          ))}
          <ProceedingsNote of={proceedings} />
        </li>
      ))}
    </ul>
  )
}
