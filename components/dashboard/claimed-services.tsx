import type { ReactNode } from 'react'
import { dashboardPath } from '@/lib/core/paths'
import { ROLES } from '@/lib/policy/proofs'
import type { ClaimedService } from '@/lib/queries/dashboard'
import type { Rating } from '@/lib/scoring/rating'
import { TIER_LABELS } from '@/lib/scoring/rules'
import { TierBadge } from '../ui/badges'
import { measuredPoints } from '../ui/format'
import { Figure } from '../ui/layout'
import { Link } from '../ui/link'

function Needs({ rating }: { rating: Rating | null }): ReactNode {
  if (!rating) return <span className="text-muted">The next run will rate it.</span>
  const { nextTier, checklist } = rating
  if (!nextTier) return <span className="text-muted">It is in the highest tier.</span>
  return (
    <>
      <span className="eyebrow">{TIER_LABELS[nextTier]} still needs</span>
      <ul className="space-y-1">
        {checklist
          .filter(({ tier, state }) => tier === nextTier && state !== 'met')
          .map(({ requirement, finding }) => (
            <li key={requirement}>
              {requirement}
              <span className="block text-xs text-muted">{finding}</span>
            </li>
          ))}
      </ul>
    </>
  )
}

function Row({ service: { id, name, rating, proofs } }: { service: ClaimedService }): ReactNode {
  const standings = proofs.map(({ role, kind, state }) => `${ROLES[role].label}: ${kind} ${state}`)
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto_4.5rem] gap-x-4 gap-y-2 border-b border-rule py-3 md:grid-cols-[minmax(0,2fr)_5rem_4.5rem_minmax(0,3fr)] md:gap-x-6">
      <div className="wrap-anywhere">
        <Link href={dashboardPath(id)} className="link font-medium">
          {name}
        </Link>
        {name !== id && <span className="block font-mono text-xs text-muted">{id}</span>}
        {[...new Set(standings)].map((standing) => (
          <span key={standing} className="block text-xs text-muted">
            {standing}
          </span>
        ))}
      </div>
      <div>{rating && <TierBadge tier={rating.tier} />}</div>
      <div className="text-right">
        <span className="sr-only">Trust score</span>
        <Figure
          isStrong
          value={rating?.trust.score?.toFixed(1) ?? null}
          note={rating?.trust.score == null ? 'no score' : `of ${measuredPoints(rating.trust)} points`}
        />
      </div>
      <div className="max-md:col-span-3">
        <Needs rating={rating} />
      </div>
    </li>
  )
}

export function ClaimedServices({ services }: { services: ClaimedService[] }): ReactNode {
  return (
    <ul className="text-sm">
      {services.map((service) => (
        <Row key={service.id} service={service} />
      ))}
    </ul>
  )
}
