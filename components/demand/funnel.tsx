import type { ReactNode } from 'react'
import type { Funnel } from '@/lib/graph/report'
import { formatShare } from '../ui/format'
import { Note } from '../ui/layout'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'
import { StepCells } from './cells'
import { STEP_IDS, STEPS } from './format'

const BARS: Record<keyof Funnel, string> = {
  transfers: 'bg-skipped',
  payments: 'bg-live',
  independent: 'bg-accent',
  repeat: 'bg-accent',
}

interface Props {
  funnel: Funnel
  isLowerBound: boolean
  /** Where a step's transfers or payers are listed. */
  evidenceOf?(step: keyof Funnel): string
  /** Further rows. */
  children?: ReactNode
}

export function FunnelTable({ funnel, isLowerBound, evidenceOf, children }: Props): ReactNode {
  return (
    <table className="ledger figures">
      <FigureHead columns={['Step', 'Count', 'Volume', 'Payers', 'Top payer']} />
      <tbody>
        {STEP_IDS.map((id) => (
          <tr key={id} className={id === 'independent' ? '[&>*]:font-semibold' : ''}>
            <th scope="row" className="w-[32%]">
              <Rule id={`step-${id}`}>{STEPS[id].label}</Rule>
              <span
                style={{ width: `${(100 * funnel[id].count) / Math.max(1, funnel.transfers.count)}%` }}
                className={`mt-1.5 block h-1 ${BARS[id]}`}
              />
            </th>
            <StepCells step={funnel[id]} isLowerBound={isLowerBound} href={evidenceOf?.(id)} />
          </tr>
        ))}
        {children}
      </tbody>
    </table>
  )
}

export function Concentration({ funnel }: { funnel: Funnel }): ReactNode {
  return (
    <Note>
      <strong className="font-semibold">
        <Rule id="demand-concentration">Concentrated</Rule>.
      </strong>{' '}
      One payer accounts for {formatShare(funnel.independent.topPayerShare ?? 0)} of the independent volume
      seen. That says nothing against the payer or the seller, and changes no score.
    </Note>
  )
}
