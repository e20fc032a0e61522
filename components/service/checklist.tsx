import type { ReactNode } from 'react'
import type { Rating } from '@/lib/scoring/rating'
import { TIER_LABELS } from '@/lib/scoring/rules'
import { type Check, LADDER } from '@/lib/scoring/tiers'
import { TierBadge } from '../ui/badges'
import { Section } from '../ui/layout'
import { RulesLink } from '../ui/rule'

const MARKS: Record<Check['state'], { label: string; colour: string; path: string }> = {
  met: { label: 'Met', colour: 'stroke-reliable', path: 'M3 8.5l3.5 3.5L13 4.5' },
  unmet: { label: 'Not met', colour: 'stroke-failing', path: 'M4 4l8 8M12 4l-8 8' },
  unmeasured: { label: 'Not measured', colour: 'stroke-muted', path: 'M4 8h8' },
}

function Item({ check }: { check: Check }): ReactNode {
  const { label, colour, path } = MARKS[check.state]
  return (
    <li className="flex gap-2">
      <svg
        role="img"
        aria-label={label}
        viewBox="0 0 16 16"
        fill="none"
        strokeWidth="2"
        strokeLinecap="round"
        className={`mt-0.5 size-4 shrink-0 ${colour}`}
      >
        <path d={path} />
      </svg>
      <span>
        {check.requirement}
        <span className="block text-xs text-muted">{check.finding}</span>
      </span>
    </li>
  )
}

export function Checklist({ rating: { checklist, nextTier } }: { rating: Rating }): ReactNode {
  const reached = nextTier === null ? LADDER.length : LADDER.indexOf(nextTier)
  return (
    <Section id="tier" title="Tier checklist" aside={<RulesLink id="tiers" />}>
      {LADDER.map((tier, step) => (
        <div
          key={tier}
          className={`-mx-3 rounded-sm px-3 py-3 text-sm ${tier === nextTier ? 'bg-wash' : ''}`}
        >
          <h3 className="mb-2 flex items-center gap-2">
            <TierBadge tier={tier} />
            <span className={tier === nextTier ? 'font-medium' : 'text-muted'}>
              {step < reached
                ? 'Reached'
                : tier === nextTier
                  ? 'What the next tier needs'
                  : `After ${TIER_LABELS[LADDER[step - 1] ?? 'live']}`}
            </span>
          </h3>
          <ul className="space-y-2">
            {checklist
              .filter((check) => check.tier === tier)
              .map((check) => (
                <Item key={check.requirement} check={check} />
              ))}
          </ul>
        </div>
      ))}
    </Section>
  )
}
