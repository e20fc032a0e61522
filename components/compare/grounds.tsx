import type { ReactNode } from 'react'
import type { Pair, Verdicts } from '@/lib/scoring/comparison/compare'
import { MEASURES } from '@/lib/scoring/comparison/measures'
import { Section } from '../ui/layout'
import { RulesLink } from '../ui/rule'

function describePair({ services: [first, second], outcome }: Pair): string {
  if (outcome === 'leads') return `${first} leads ${second}.`
  const words = { tied: 'tied', too_little_evidence: 'too little evidence', not_measured: 'not measured' }
  return `${first} and ${second}: ${words[outcome]}.`
}

/** Why each two services were judged as they were. */
export function Grounds({ verdicts: { measures } }: { verdicts: Verdicts }): ReactNode {
  return (
    <Section id="grounds" title="How each was decided" aside={<RulesLink id="comparing" />}>
      <p className="mb-1 max-w-3xl text-sm leading-relaxed text-muted">
        Tied means that there was enough evidence to show a large difference, and it showed none. It does not
        mean equal.
      </p>
      {measures.map(({ id, pairs }) => (
        <details key={id} open={pairs.length === 1} className="border-b border-rule py-2 text-sm">
          <summary className="font-medium">On {MEASURES[id].name}</summary>
          <ul className="mt-1 space-y-1 leading-relaxed wrap-anywhere">
            {pairs.map((pair) => (
              <li key={pair.services.join()}>
                {describePair(pair)} <span className="text-muted">{pair.grounds}</span>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Section>
  )
}
