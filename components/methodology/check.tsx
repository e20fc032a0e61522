import type { ReactNode } from 'react'
import { checkPath } from '@/lib/core/paths'
import { DECISIONS } from '@/lib/policy/check/answer'
import { CHECK_RULES } from '@/lib/policy/check/rules'
import { DECISION_LOOKS, DecisionBadge } from '../check/decision'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Topic } from '../ui/prose'

export function CheckRules(): ReactNode {
  return (
    <Section id="check" title="The check before paying">
      <Prose>
        <p>
          A{' '}
          <Link href={checkPath()} className="link">
            check
          </Link>{' '}
          holds a URL and its quote against what the nightly probes saw at that endpoint, and against the
          buyer's policy. It asks nothing of the service, and moves no rating. Every rule that applies is
          given as a reason, and the gravest decides, in this order.
        </p>
      </Prose>
      <Entries
        entries={DECISIONS.map((decision) => ({
          id: `decision-${decision}`,
          term: <DecisionBadge decision={decision} />,
          definition: DECISION_LOOKS[decision].meaning,
        }))}
      />
      {Object.entries(CHECK_RULES).map(([group, { title, rules }]) => (
        <Topic key={group} id={`check-${group}`} title={title}>
          <Entries
            entries={Object.entries(rules).map(([code, { label, effect, when }]) => ({
              id: `reason-${code}`,
              term: (
                <>
                  {label} <code className="block font-mono text-xs text-muted wrap-anywhere">{code}</code>
                </>
              ),
              definition: (
                <span className="flex items-baseline gap-3">
                  <DecisionBadge decision={effect} isEffect /> <span>{when}</span>
                </span>
              ),
            }))}
          />
        </Topic>
      ))}
    </Section>
  )
}
