import type { ReactNode } from 'react'
import { evidencePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import type { ScoredSignal } from '@/lib/scoring/scorecard/scorecard'
import { Rule } from '../ui/rule'
import { describeDays, describeValue, ruleId } from './format'

/** One line of a scorecard. A page has dozens, so its links are plain anchors. */
export function Signal({ service, signal }: { service: string; signal: ScoredSignal }): ReactNode {
  const { id, label, sampleSize, points, max, provenance, windowDays, finding } = signal
  const { evidence, fullSample } = SCORECARD.signals[id]
  const isShort = points !== null && points < max
  return (
    <li data-signal={id} className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 gap-y-0.5 py-2 text-sm">
      <p>
        {label}:{' '}
        <span className={points === null ? 'text-muted italic' : 'font-semibold'}>
          {describeValue(signal)}
        </span>
      </p>
      <p className="text-right whitespace-nowrap">
        {points?.toFixed(1) ?? <span className="text-muted">—</span>}
        <span className="text-muted"> / {max}</span>
      </p>
      <p className="col-span-full text-xs wrap-anywhere">
        {finding} {isShort && fullSample && `Full points also take ${fullSample.size} ${fullSample.of}.`}
      </p>
      <p className="col-span-full text-xs leading-6 text-muted">
        {describeDays(windowDays)} · {sampleSize !== null && `Sample of ${formatCount(sampleSize)} · `}
        Provenance: <Rule id={`provenance-${provenance}`}>{provenance}</Rule> ·{' '}
        <a href={evidencePath(service, evidence)} aria-label={`Evidence for ${label}`} className="link">
          Evidence
        </a>{' '}
        ·{' '}
        <a href={`/methodology#${ruleId(id)}`} aria-label={`Rule for ${label}`} className="link">
          Rule
        </a>
      </p>
    </li>
  )
}
