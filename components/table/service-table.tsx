// A client component, so that a page carries its rows once as markup and once as data, and not twice as markup.
'use client'

import type { ReactNode } from 'react'
import { servicePath, withQuery } from '@/lib/core/paths'
import { SORTS, type Sort } from '@/lib/core/table'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import { WORKING_TIERS } from '@/lib/policy/list-entries'
import type { ServiceFilters } from '@/lib/queries/filters'
import type { ServiceRow } from '@/lib/queries/services'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import type { Match } from '@/lib/search/results'
import { ServiceMarks } from '../replies/service-marks'
import { ProtocolTags, TierBadge } from '../ui/badges'
import { categoryLabel, formatLatency, formatLowestPrice, uptimeSample, uptimeShare } from '../ui/format'
import { Figure } from '../ui/layout'
import { Link } from '../ui/link'
import { ServiceName } from '../ui/service-name'
import { TrustFigure } from '../ui/trust-figure'
import { UptimeStrip } from '../ui/uptime-strip'
import { CompareTick } from './compare-form'
import { MatchNote } from './search-notes'

function SortHeading({
  filters,
  sort,
  label,
  className,
}: {
  filters: ServiceFilters
  sort: Sort
  label: string
  className: string
}): ReactNode {
  const isCurrent = (filters.sort ?? (filters.q ? null : 'rank')) === sort
  const order = (isCurrent && filters.order) || SORTS[sort].order
  const reversed = order === 'asc' ? 'desc' : 'asc'
  const next = isCurrent && reversed !== SORTS[sort].order ? reversed : undefined
  return (
    <th
      scope="col"
      aria-sort={isCurrent ? `${order}ending` : undefined}
      className={`whitespace-nowrap ${className}`}
    >
      <Link
        href={withQuery('/', { ...filters, sort, order: next })}
        scroll={false}
        className={`hover:text-ink ${isCurrent ? 'text-ink' : ''}`}
      >
        {label}
        {isCurrent && <span aria-hidden="true">{order === 'asc' ? ' ↑' : ' ↓'}</span>}
      </Link>
    </th>
  )
}

type Listed = ServiceRow & { match?: Match }

function Row({ service }: { service: Listed }): ReactNode {
  const { id, name, tier, trust, agentRank, uptime, latency, match } = service
  const path = servicePath(id)
  const tags = <ProtocolTags listed={service.protocols} confirmed={service.confirmedProtocols} />
  const note = WORKING_TIERS.includes(tier) ? service.description : service.tierReason
  return (
    <tr className="hover:bg-wash/60">
      <td className="text-muted max-sm:pr-0! max-sm:text-xs max-sm:leading-5">
        <span className="flex gap-x-2 gap-y-1 max-sm:flex-col">
          <CompareTick id={id} name={name} />
          {service.rank && formatCount(service.rank)}
        </span>
      </td>
      <th scope="row">
        <ServiceName service={service} />
        <span className="block truncate text-xs text-muted">{note}</span>
        {match && <MatchNote match={match} shown={note} />}
        <ServiceMarks service={service} />
        <span className="mt-1.5 flex flex-wrap items-end gap-x-2 gap-y-1 md:hidden">
          <UptimeStrip outcomes={uptime.recent} className="h-4 w-24" />
          <span className="text-xs text-muted">{uptimeSample(uptime)}</span>
        </span>
      </th>
      <td className="max-sm:hidden">
        <TierBadge tier={tier} />
      </td>
      <td className="text-right max-md:pr-0!">
        <span className="mb-1 block sm:hidden">
          <TierBadge tier={tier} />
        </span>
        <Link href={`${path}#score`} tabIndex={-1}>
          <TrustFigure trust={trust} />
        </Link>
      </td>
      <td className="text-right max-xl:hidden">
        <Link href={`${path}#agentrank`} tabIndex={-1}>
          <Figure
            value={agentRank.score === null ? null : formatCount(agentRank.score)}
            note={
              agentRank.coverage === null ? 'not measured' : `${formatPercent(agentRank.coverage)} measured`
            }
          />
        </Link>
      </td>
      <td className="text-right max-md:hidden">
        <Link href={`${path}#uptime`} tabIndex={-1}>
          <Figure value={uptimeShare(uptime)} note={uptimeSample(uptime)} />
        </Link>
      </td>
      {!match && (
        <td className="max-md:hidden">
          <UptimeStrip outcomes={uptime.recent} className="mt-1.5 ml-2 h-5 w-24" />
        </td>
      )}
      <td className="text-right max-lg:hidden">
        <Figure
          value={formatLatency(latency.medianMs)}
          note={latency.samples > 0 && plural(latency.samples, 'run')}
        />
      </td>
      <td className="truncate text-right max-lg:hidden">
        <Figure value={formatLowestPrice(service.lowestPrice)} />
      </td>
      <td className="max-xl:hidden">
        <span className="ml-4 block">
          {tags}
          <span className="block truncate text-xs text-muted">{categoryLabel(service.category)}</span>
        </span>
      </td>
    </tr>
  )
}

export function ServiceTable({
  services,
  filters,
}: {
  services: Listed[]
  filters: ServiceFilters
}): ReactNode {
  return (
    <table className="ledger table-fixed">
      <caption className="sr-only">Agent services, with their tiers, scores and uptime</caption>
      <thead>
        <tr>
          <SortHeading filters={filters} sort="rank" label="#" className="w-9 sm:w-17 sm:pl-6!" />
          <SortHeading filters={filters} sort="name" label="Service" className="" />
          <th scope="col" className="w-20 max-sm:hidden">
            Tier
          </th>
          <SortHeading
            filters={filters}
            sort="score"
            label="Trust"
            className="w-25 text-right max-md:pr-0! sm:w-28"
          />
          <SortHeading
            filters={filters}
            sort="agentRank"
            label="AgentRank"
            className="w-28 text-right max-xl:hidden"
          />
          <SortHeading
            filters={filters}
            sort="uptime"
            label="Uptime"
            className="w-22 text-right max-md:hidden"
          />
          {/* A search gives this room to saying why each row matched. */}
          {!filters.q && (
            <th scope="col" className="w-30 whitespace-nowrap max-md:hidden">
              <span className="ml-2">Last {STRIP_RUNS} runs</span>
            </th>
          )}
          <SortHeading
            filters={filters}
            sort="latency"
            label="Latency"
            className="w-20 text-right max-lg:hidden"
          />
          <SortHeading
            filters={filters}
            sort="price"
            label="From"
            className="w-20 text-right max-lg:hidden"
          />
          <th scope="col" className="w-44 max-xl:hidden">
            <span className="ml-4">Protocols, category</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {services.map((service) => (
          <Row key={service.id} service={service} />
        ))}
      </tbody>
    </table>
  )
}
