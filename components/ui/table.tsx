import type { ReactNode } from 'react'

/** The head of a ledger whose first column names each row, and whose others are figures. */
export function FigureHead({ columns: [first, ...figures] }: { columns: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        <th scope="col">{first}</th>
        {figures.map((label) => (
          <th key={label} scope="col" className="text-right">
            {label}
          </th>
        ))}
      </tr>
    </thead>
  )
}

/** A chart's figures, for those who cannot see it or want them exactly. */
export function ChartTable({ columns, rows }: { columns: string[]; rows: string[][] }): ReactNode {
  return (
    <details className="mt-1">
      <summary className="text-xs text-accent">As a table</summary>
      <table className="ledger compact">
        <FigureHead columns={columns} />
        <tbody>
          {rows.map(([name, ...figures]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {figures.map((figure, index) => (
                <td key={columns[index + 1]} className="text-right">
                  {figure}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  )
}
