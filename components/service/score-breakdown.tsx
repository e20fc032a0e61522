import type { ReactNode } from 'react'
import type { PartScore, Trust } from '@/lib/scoring/trust'
import { Section } from '../ui/layout'
import { RulesLink } from '../ui/rule'

function Points({ points, max }: { points: number | null; max: number }): ReactNode {
  return (
    <span className="shrink-0 whitespace-nowrap">
      {points === null ? <span className="font-normal text-muted">not measured</span> : points.toFixed(1)}
      <span className="font-normal text-muted"> / {max}</span>
    </span>
  )
}

/** Earned points are solid, points missed are plain, and points that were not measured are hatched. */
function Bar({ signals }: PartScore): ReactNode {
  return (
    <div aria-hidden="true" className="my-1.5 flex h-1.5 gap-0.5">
      {signals.map(({ id, points, max }) => (
        <div key={id} style={{ flexGrow: max }} className={points === null ? 'hatched' : 'bg-rule'}>
          <div style={{ width: `${(100 * (points ?? 0)) / max}%` }} className="h-full bg-accent" />
        </div>
      ))}
    </div>
  )
}

export function ScoreBreakdown({
  trust,
  formulaVersion,
}: {
  trust: Trust
  formulaVersion: string
}): ReactNode {
  return (
    <Section
      id="score"
      title="Trust score"
      aside={<RulesLink id="score">Formula {formulaVersion}</RulesLink>}
    >
      {trust.score === null && (
        <p className="mb-2 text-sm text-muted">
          There is no total until a run has counted for or against this service.
        </p>
      )}
      {trust.parts.map((part) => (
        <div key={part.id} className="py-2 text-sm">
          <h3 className="flex justify-between gap-4 font-medium">
            {part.id === 'onChain' ? (
              <a href="#demand" className="term">
                {part.label}
              </a>
            ) : (
              part.label
            )}{' '}
            <Points {...part} />
          </h3>
          <Bar {...part} />
          <ul className="space-y-1 text-xs">
            {part.signals.map((signal) => (
              <li key={signal.id} className="flex justify-between gap-4">
                <span>
                  <a href={`/methodology#signal-${signal.id}`} className="hover:underline">
                    {signal.label}
                  </a>
                  . <span className="text-muted">{signal.finding}</span>
                </span>
                {part.signals.length > 1 && <Points {...signal} />}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Section>
  )
}
