import type { ReactNode } from 'react'
import { sum } from '@/lib/core/collections'
import { LISTING_SOURCES } from '@/lib/core/sources'
import { formatCount, plural } from '@/lib/core/text'
import { SKIP_REASONS, type SkipReason } from '@/lib/protocols/listing'
import { WARNINGS, type Warning } from '@/lib/protocols/warnings'
import type { SourceSummary } from '@/lib/ratings/summary'

const STATUSES: Record<SourceSummary['status'], { label: string; colour: string }> = {
  ok: { label: 'Read', colour: 'text-reliable' },
  partial: { label: 'Partly read', colour: 'text-accent' },
  failed: { label: 'Failed', colour: 'text-failing' },
  needs_key: { label: 'Needs a key', colour: 'text-muted' },
  off: { label: 'Off', colour: 'text-muted' },
}

export function describeSkip(reason: SkipReason): string {
  const isAboutListing = ['no_url', 'packages_only', 'unreadable'].includes(reason)
  return `${isAboutListing ? 'It' : 'Its address'} ${SKIP_REASONS[reason]}.`
}

function Notes({ source: { feeds, skipped, warnings } }: { source: SourceSummary }): ReactNode {
  const notes = [
    ...feeds.map(({ id, pages, delisted, problem }) =>
      [
        `${id.slice(id.indexOf(':') + 1)}: ${plural(pages, 'page')}${delisted > 0 ? `, ${formatCount(delisted)} delisted` : ''}.`,
        problem,
      ].join(' '),
    ),
    ...Object.entries(skipped).map(
      ([reason, count]) => `${formatCount(count)} skipped. ${describeSkip(reason as SkipReason)}`,
    ),
    ...Object.entries(warnings).map(
      ([warning, count]) => `${formatCount(count)} with a warning. ${WARNINGS[warning as Warning]}`,
    ),
  ]
  return notes.map((note) => (
    <span key={note} className="block text-xs leading-relaxed text-muted wrap-anywhere">
      {note}
    </span>
  ))
}

export function SourceTable({ sources }: { sources: SourceSummary[] }): ReactNode {
  return (
    <table className="ledger">
      <thead>
        <tr>
          <th scope="col">Source</th>
          <th scope="col">Status</th>
          <th scope="col" className="text-right">
            Listings
          </th>
          <th scope="col" className="text-right max-sm:hidden">
            Nothing to probe
          </th>
        </tr>
      </thead>
      <tbody>
        {sources.map((source) => (
          <tr key={source.id}>
            <th scope="row">
              <span className="font-medium">{LISTING_SOURCES[source.id]}</span>
              <Notes source={source} />
            </th>
            <td className={`font-medium ${STATUSES[source.status].colour}`}>
              {STATUSES[source.status].label}
            </td>
            <td className="text-right">{formatCount(source.listings)}</td>
            <td className="text-right max-sm:hidden">{formatCount(sum(Object.values(source.skipped)))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
