import type { ReactNode } from 'react'
import { formatCount, plural } from '@/lib/core/text'
import type { Storage } from '@/lib/queries/operator-storage'
import { formatBytes } from '../ui/format'
import { FigureHead } from '../ui/table'

export function StorageTable({ storage: { tables, kept } }: { storage: Storage }): ReactNode {
  const terms = kept.map(
    ({ what, days }) => `${what.toLowerCase()} for ${days === null ? 'good' : plural(days, 'day')}`,
  )
  return (
    <>
      <table className="ledger">
        <FigureHead columns={['Largest tables', 'Rows, about', 'With indexes']} />
        <tbody>
          {tables.map(({ name, rows, bytes }) => (
            <tr key={name}>
              <th scope="row" className="wrap-anywhere">
                {name}
              </th>
              <td className="text-right">{rows === null ? '—' : formatCount(rows)}</td>
              <td className="text-right">{formatBytes(bytes)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="mt-3 text-sm text-muted">Kept: {terms.join(', ')}.</p>
    </>
  )
}
