// A client component, so that a page carries its signals once as markup and once as data, and not twice as markup.
'use client'

import type { ReactNode } from 'react'
import type { Contest } from '@/lib/queries/proceedings'
import { SCORECARD, type SubScoreRule } from '@/lib/scoring/scorecard/rules'
import type { SubScore } from '@/lib/scoring/scorecard/scorecard'
import { ContestNote } from '../replies/contests'
import { ScoreBar } from './bar'
import { CONTESTED_BY, describeCap, describeExtent, NOT_MEASURED, PROXY_NOTE } from './format'
import { Signal } from './signal'

function Tag({ children }: { children: string }): ReactNode {
  return (
    <span className="ml-1.5 rounded-sm bg-wash px-1 text-xs whitespace-nowrap text-muted">{children}</span>
  )
}

interface Props {
  service: string
  subScore: SubScore
  /** Its rule's cap, while nothing lifts it. */
  cap: SubScoreRule['cap']
  contests: Contest[]
}

/** One bar of the chart, which opens on its signals. */
export function SubScoreRow({ service, subScore, cap, contests }: Props): ReactNode {
  const { id, label, weight, score, coverage, isProxy, isCapped, signals } = subScore
  const figures = signals.flatMap((signal) => CONTESTED_BY[SCORECARD.signals[signal.id].evidence])
  const bearing = contests.filter(({ figure }) => figures.includes(figure))
  const isDisputed = bearing.some(({ figure, waiting }) => figure !== 'complaints' && waiting.length > 0)
  return (
    <details id={`agentrank-${id}`} className="group border-b border-rule">
      <summary className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 py-2 text-sm hover:bg-wash/60 md:grid-cols-[12rem_minmax(0,1fr)_6rem_11.5rem]">
        <span>
          <span aria-hidden="true" className="mr-1.5 inline-block text-muted group-open:rotate-90">
            ›
          </span>
          <span className="font-medium">{label}</span> <span className="text-xs text-muted">{weight}%</span>
          {isProxy && <Tag>proxy</Tag>}
          {isCapped && <Tag>capped</Tag>}
          {isDisputed && <Tag>under review</Tag>}
        </span>
        <ScoreBar earned={(score ?? 0) / 100} coverage={coverage} className="h-3 max-md:order-1" />
        <span className={`text-right ${score === null ? 'text-muted italic' : 'font-semibold'}`}>
          {score === null ? NOT_MEASURED : score.toFixed(score === 0 ? 0 : 1)}
        </span>
        <span className="text-xs text-muted max-md:order-2 max-md:w-42 max-md:text-right">
          {score !== null && describeExtent(subScore)}
        </span>
      </summary>
      <div className="mb-3 ml-1 border-l border-rule pl-3 md:mr-50">
        {isProxy && <p className="py-1 text-xs text-muted">{PROXY_NOTE}</p>}
        {cap && (
          <p className="py-1 text-xs">
            {describeCap(cap)} {isCapped && 'Its signals add up to more.'}
          </p>
        )}
        {bearing.map(({ figure }) => (
          <ContestNote key={figure} contests={bearing} figure={figure} />
        ))}
        <ul className="divide-y divide-rule">
          {signals.map((signal) => (
            <Signal key={signal.id} service={service} signal={signal} />
          ))}
        </ul>
      </div>
    </details>
  )
}
