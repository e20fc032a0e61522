import type { ReactNode } from 'react'
import { sum } from '@/lib/core/collections'
import { withQuery } from '@/lib/core/paths'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import type { ServiceRow } from '@/lib/queries/services'
import type { BoardFilters, TierGroup } from '@/lib/queries/tiers'
import { TIER_LABELS, type Tier } from '@/lib/scoring/rules'
import { heightOf } from '@/lib/scoring/tier-change'
import { LADDER, REQUIREMENTS, TIER_MEANINGS } from '@/lib/scoring/tiers'
import { ServiceMarks } from '../replies/service-marks'
import { TIER_COLOURS } from '../ui/badges'
import { Link } from '../ui/link'
import { ServiceName } from '../ui/service-name'
import { TrustFigure } from '../ui/trust-figure'

function Requirements({ tier }: { tier: Tier }): ReactNode {
  const below = LADDER[heightOf(tier) - 1]
  const own = REQUIREMENTS.filter((requirement) => requirement.tier === tier).map(({ text }) => text)
  if (own.length === 0) return null
  return (
    <ul
      aria-label="Requirements"
      className="mt-2 ml-4 list-disc space-y-0.5 text-xs leading-relaxed text-muted"
    >
      {[...(below ? [`All that ${TIER_LABELS[below]} requires`] : []), ...own].map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  )
}

function Leader({ service }: { service: ServiceRow }): ReactNode {
  const { trust, tierReason } = service
  return (
    <li className="flex justify-between gap-x-4 border-b border-rule py-2">
      <div className="min-w-0">
        <ServiceName service={service} />
        <span className="block text-xs text-muted">{tierReason}</span>
        <ServiceMarks service={service} />
      </div>
      <div className="text-right">
        <span className="sr-only">Trust score </span>
        <TrustFigure trust={trust} />
      </div>
    </li>
  )
}

interface BandProps {
  group: TierGroup
  total: number
  filters: BoardFilters
  /** It is on the ladder, and no service is on it or above. */
  isUnreached: boolean
}

function Band({ group, total, filters, isUnreached }: BandProps): ReactNode {
  const { tier, count, leaders } = group
  const label = TIER_LABELS[tier]
  const among = filters.protocol || filters.category ? ' that fits these filters' : ''
  const lack = isUnreached ? 'meets all of these requirements' : `is ${label}`
  return (
    <section
      id={tier}
      aria-labelledby={`${tier}-title`}
      className="mt-7 grid gap-x-10 gap-y-2 border-t-2 border-ink pt-2 md:grid-cols-[17rem_minmax(0,1fr)] xl:grid-cols-[20rem_minmax(0,1fr)]"
    >
      <div>
        <div className="flex items-baseline justify-between gap-x-4">
          <h2 id={`${tier}-title`} className={`text-xl font-semibold ${TIER_COLOURS[tier]}`}>
            {label}
          </h2>
          <p className="text-sm">
            <span className="font-semibold">{plural(count, 'service')}</span>{' '}
            <span className="text-muted">{formatPercent(count / total)}</span>
          </p>
        </div>
        <div aria-hidden="true" className={`mt-1.5 h-1 bg-rule ${TIER_COLOURS[tier]}`}>
          <div style={{ width: `${(100 * count) / total}%` }} className="h-full bg-current" />
        </div>
        <p className="mt-2 text-sm leading-relaxed">{TIER_MEANINGS[tier]}</p>
        <Requirements tier={tier} />
      </div>
      {count === 0 ? (
        <p className="py-1 text-sm text-muted">
          No service{among} {lack} in this run.
        </p>
      ) : (
        <div className="min-w-0 text-sm">
          <ol aria-label={`The first ${label} services`} className="grid grid-cols-1 gap-x-10 lg:grid-cols-2">
            {leaders.map((service) => (
              <Leader key={service.id} service={service} />
            ))}
          </ol>
          <Link href={withQuery('/', { ...filters, tier })} className="link mt-1 inline-block py-1">
            {count > 1 ? `All ${formatCount(count)} ${label} services` : `The one ${label} service`} in the
            ranked table
          </Link>
        </div>
      )}
    </section>
  )
}

export function TierBoard({ groups, filters }: { groups: TierGroup[]; filters: BoardFilters }): ReactNode {
  const total = sum(groups.map(({ count }) => count))
  const highest = Math.max(...groups.map(({ tier, count }) => (count > 0 ? heightOf(tier) : -1)))
  return groups.map((group) => (
    <Band key={group.tier} {...{ group, total, filters }} isUnreached={heightOf(group.tier) > highest} />
  ))
}
