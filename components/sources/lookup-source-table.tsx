import type { ReactNode } from 'react'
import { LOOKUP_SOURCES } from '@/lib/core/sources'
import { formatCount, plural } from '@/lib/core/text'
import type { LookupSummary } from '@/lib/ratings/summary'
import { Figure } from '../ui/layout'
import { requestNotes, SourceCells, SourceHead } from './source-cells'

export function LookupSourceTable({ sources }: { sources: LookupSummary[] }): ReactNode {
  return (
    <table className="ledger">
      <SourceHead figure="Answered" />
      <tbody>
        {sources.map((source) => {
          const { id, status, wanted, known } = source
          const { label, one, many } = LOOKUP_SOURCES[id]
          const isOn = status !== 'off'
          return (
            <tr key={id}>
              <SourceCells id={id} label={label} status={status} notes={requestNotes(source)} />
              <td className="text-right">
                <Figure
                  value={isOn ? formatCount(known) : null}
                  note={isOn ? `of ${plural(wanted, one, many)}` : null}
                />
              </td>
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
