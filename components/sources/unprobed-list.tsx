import type { ReactNode } from 'react'
import { LISTING_SOURCES } from '@/lib/core/sources'
import { MAX_QUERY_LENGTH } from '@/lib/core/table'
import type { UnprobedListing } from '@/lib/queries/unprobed'
import { EmptyState } from '../ui/layout'
import { describeSkip } from './source-table'

export function UnprobedList({
  listings,
  query,
}: {
  listings: UnprobedListing[]
  query: string | undefined
}): ReactNode {
  return (
    <>
      <search>
        <form action="/sources#unprobed" className="mb-2 flex max-w-xl gap-2">
          <input
            type="search"
            name="q"
            aria-label="Search these listings"
            placeholder="Name or description"
            maxLength={MAX_QUERY_LENGTH}
            defaultValue={query}
            className="field"
          />
          <button type="submit" className="button">
            Search
          </button>
        </form>
      </search>
      {listings.length === 0 && (
        <EmptyState title="No such listings">
          {query ? 'None of them has all of those words.' : 'There are none to show here.'}
        </EmptyState>
      )}
      <ul className="text-sm">
        {listings.map(({ id, source, name, description, skipReason }) => (
          <li
            key={id}
            className="grid gap-x-6 border-b border-rule py-2 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]"
          >
            <p className="wrap-anywhere">
              <span className="font-mono text-xs font-medium">{name || '(unnamed)'}</span>
              <span className="line-clamp-2 text-xs text-muted">{description}</span>
            </p>
            <p className="text-xs md:pt-1">
              {LISTING_SOURCES[source]}. {describeSkip(skipReason)}
            </p>
          </li>
        ))}
      </ul>
    </>
  )
}
