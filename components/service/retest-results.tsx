import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import { PROTOCOL_LABELS, REASONS } from '@/lib/core/verdicts'
import type { Retest } from '@/lib/owners/retests'
import { ROLES } from '@/lib/policy/proofs'
import { WARNINGS } from '@/lib/protocols/warnings'
import { EndpointLink } from '../endpoint/link'
import { VerdictLabel } from '../ui/badges'
import { formatLatency } from '../ui/format'

export function RetestResults({ retest: { at, askedBy, results } }: { retest: Retest }): ReactNode {
  return (
    <div className="text-sm">
      <p className="text-xs text-muted">
        <time dateTime={at}>{formatTime(at)}</time>, asked for by its {ROLES[askedBy].label.toLowerCase()}.{' '}
        <span className="eyebrow ml-1 whitespace-nowrap">Not counted</span>
      </p>
      <ul>
        {results.map((result) => (
          <li key={result.endpointId} className="border-b border-rule py-2 wrap-anywhere">
            <EndpointLink {...result} />
            <VerdictLabel verdict={result.verdict} />{' '}
            <span className="text-xs text-muted">
              ·{' '}
              {[
                PROTOCOL_LABELS[result.protocol],
                REASONS[result.reason].text + (result.detail && ` (${result.detail})`),
                formatLatency(result.latencyMs),
                ...result.warnings.map((warning) => WARNINGS[warning]),
              ]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </li>
        ))}
      </ul>
    </div>
  )
}
