import type { ReactNode } from 'react'
import { sum } from '@/lib/core/collections'
import { LISTING_SOURCES } from '@/lib/core/sources'
import { formatCount, plural } from '@/lib/core/text'
import { SKIP_REASONS, type SkipReason } from '@/lib/protocols/listing'
import { WARNINGS, type Warning } from '@/lib/protocols/warnings'
import type { SourceSummary } from '@/lib/ratings/summary'
import { chainLabel } from '../ui/format'
import { Figure } from '../ui/layout'
import { SourceCells, SourceHead } from './source-cells'

export function describeSkip(reason: SkipReason): string {
  const isAboutListing = ['no_url', 'packages_only', 'unreadable'].includes(reason)
  return `${isAboutListing ? 'It' : 'Its address'} ${SKIP_REASONS[reason]}.`
}

function notesOf({ feeds, skipped, warnings }: SourceSummary): string[] {
  return [
    ...feeds.map(({ id, pages, delisted, problem }) =>
      [
        `${chainLabel(id.slice(id.indexOf(':') + 1))}: ${plural(pages, 'page')}${delisted > 0 ? `, ${formatCount(delisted)} delisted` : ''}.`,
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
}

function problemsOf({ feeds }: SourceSummary): string[] {
  return [...new Set(feeds.flatMap(({ problem }) => problem ?? []))]
}

/** A brief table keeps only the notes that say what went wrong. */
export function SourceTable({
  sources,
  isBrief = false,
}: {
  sources: SourceSummary[]
  isBrief?: boolean
}): ReactNode {
  const extra = `text-right ${isBrief ? 'hidden' : 'max-sm:hidden'}`
  return (
    <table className="ledger">
      <SourceHead figure="Listings">
        <th scope="col" className={extra}>
          Nothing to probe
        </th>
      </SourceHead>
      <tbody>
        {sources.map((source) => {
          const { id, status, listings, skipped } = source
          const isKnown = listings > 0 || status === 'ok'
          return (
            <tr key={id}>
              <SourceCells
                id={id}
                label={LISTING_SOURCES[id]}
                status={status}
                notes={isBrief ? problemsOf(source) : notesOf(source)}
              />
              <td className="text-right">
                <Figure value={isKnown ? formatCount(listings) : null} />
              </td>
              <td className={extra}>
                <Figure value={isKnown ? formatCount(sum(Object.values(skipped))) : null} />
              </td>
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
