import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount, plural } from '@/lib/core/text'
import { EXCLUSIONS } from '@/lib/graph/rules'
import type { ExclusionView } from '@/lib/queries/payers'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'
import { Facts } from '../ui/layout'
import { Rule } from '../ui/rule'
import { type ChainView, OnChain } from './explorer'

function Transactions({ chain, ids }: { chain: ChainView; ids: string[] }): ReactNode {
  return (
    <ul>
      {ids.map((id) => (
        <li key={id} className="truncate">
          <OnChain chain={chain} kind="tx" id={id} />
        </li>
      ))}
    </ul>
  )
}

export function ExclusionDetails({
  chain,
  exclusion,
}: {
  chain: ChainView
  exclusion: ExclusionView
}): ReactNode {
  const { rule, count, volume, payments, via, links, proceedings } = exclusion
  const { label, text } = EXCLUSIONS[rule]
  const path = (
    <ol>
      {via.map((address, hop) => (
        <li key={address} className="truncate">
          {hop > 0 && '→ '}
          <OnChain chain={chain} kind="address" id={address} />
        </li>
      ))}
      <li>→ the payer</li>
    </ol>
  )
  const facts: [string, ReactNode, boolean][] = [
    [
      'Rule',
      <Rule key="rule" id={`exclusion-${rule}`}>
        {text}
      </Rule>,
      true,
    ],
    ['Path', path, via.length > 0],
    ['Shown by', <Transactions key="links" chain={chain} ids={links} />, links.length > 0],
    [
      'Payments',
      <>
        <Transactions chain={chain} ids={payments} />
        {count > payments.length && (
          <span className="text-xs text-muted">These are some of the {formatCount(count)}.</span>
        )}
      </>,
      payments.length > 0,
    ],
  ]
  return (
    <div>
      <details>
        <summary className="text-xs text-accent">
          {label}: {plural(count, 'payment')}, {formatUsdc(volume)}
        </summary>
        <div className="my-2 rounded-sm bg-wash px-3 py-2">
          <Facts
            facts={facts.flatMap(([name, value, isShown]): [string, ReactNode][] =>
              isShown ? [[name, value]] : [],
            )}
          />
          {proceedings && <AnswerLinks of={proceedings} about="this exclusion" canDispute />}
        </div>
      </details>
      {proceedings && <ProceedingsNote of={proceedings} />}
    </div>
  )
}
