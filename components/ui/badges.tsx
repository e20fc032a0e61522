import type { ReactNode } from 'react'
import { PROTOCOL_LABELS, type Protocol, type Verdict } from '@/lib/core/verdicts'
import { TIER_LABELS, type Tier } from '@/lib/scoring/rules'

export const TIER_COLOURS: Record<Tier, string> = {
  proven: 'text-proven',
  reliable: 'text-reliable',
  live: 'text-live',
  gated: 'text-gated',
  failing: 'text-failing',
  unrated: 'text-unrated',
}

const VERDICT_COLOURS: Record<Verdict, string> = {
  confirmed: 'text-reliable',
  down: 'text-failing',
  invalid: 'text-failing',
  gated: 'text-gated',
  disallowed: 'text-muted',
  untested: 'text-muted',
}

export function TierBadge({ tier }: { tier: Tier }): ReactNode {
  return <span className={`tag ${TIER_COLOURS[tier]}`}>{TIER_LABELS[tier]}</span>
}

export function VerdictLabel({ verdict }: { verdict: Verdict }): ReactNode {
  return <span className={`font-medium capitalize ${VERDICT_COLOURS[verdict]}`}>{verdict}</span>
}

/** A protocol that is only listed is drawn with a broken line: it is a claim, not a finding. */
export function ProtocolTags({
  listed,
  confirmed,
}: {
  listed: Protocol[]
  confirmed: Protocol[]
}): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1 align-top">
      {listed.map((protocol) => {
        const isConfirmed = confirmed.includes(protocol)
        const state = isConfirmed ? 'confirmed by probe' : 'listed, but not confirmed'
        return (
          <span
            key={protocol}
            title={state}
            className={`relative rounded-sm border px-1 font-mono text-[0.6875rem] leading-[1.125rem] ${isConfirmed ? 'border-rule bg-wash text-ink' : 'border-dashed border-edge text-muted'}`}
          >
            {PROTOCOL_LABELS[protocol]}
            <span className="sr-only"> ({state})</span>
          </span>
        )
      })}
    </span>
  )
}
