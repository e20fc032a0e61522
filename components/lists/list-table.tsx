import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import { formatFigure, type ListRule } from '@/lib/policy/list-entries'
import type { ListEntry } from '@/lib/queries/lists'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { ServiceMarks } from '../replies/service-marks'
import { ProtocolTags, TierBadge } from '../ui/badges'
import { categoryLabel } from '../ui/format'
import { Link } from '../ui/link'
import { ServiceName } from '../ui/service-name'
import { UptimeStrip } from '../ui/uptime-strip'

function Row({
  list,
  entry: { position, service, grounds },
}: {
  list: ListRule
  entry: ListEntry
}): ReactNode {
  return (
    <tr className="hover:bg-wash/60">
      <td className="text-muted">{position}</td>
      <th scope="row">
        <ServiceName service={service} />
        <span className="block text-xs leading-relaxed text-muted wrap-anywhere">{grounds.text}</span>
        <ServiceMarks service={service} />
      </th>
      <td className="text-right wrap-anywhere">
        <Link href={`${servicePath(service.id)}#${list.section}`} className="font-semibold hover:underline">
          {formatFigure(grounds)}
        </Link>
        <span className="mt-1 block sm:hidden">
          <TierBadge tier={service.tier} />
        </span>
      </td>
      <td className="max-sm:hidden">
        <span className="ml-4">
          <TierBadge tier={service.tier} />
        </span>
      </td>
      <td className="max-md:hidden">
        <UptimeStrip outcomes={service.uptime.recent} className="mt-0.5 h-5 w-30" />
      </td>
      <td className="max-lg:hidden">
        <ProtocolTags listed={service.protocols} confirmed={service.confirmedProtocols} />
        <span className="block truncate text-xs text-muted">{categoryLabel(service.category)}</span>
      </td>
    </tr>
  )
}

export function ListTable({ list, entries }: { list: ListRule; entries: ListEntry[] }): ReactNode {
  return (
    <table className="ledger mt-3 table-fixed">
      <caption className="sr-only">{list.title}, with the figure that put each service there</caption>
      <thead>
        <tr className="*:align-bottom">
          <th scope="col" className="w-8 sm:w-11">
            #
          </th>
          <th scope="col">Service</th>
          <th scope="col" className="w-22 text-right sm:w-40">
            {list.figure}
          </th>
          <th scope="col" className="w-26 max-sm:hidden">
            <span className="ml-4">Tier</span>
          </th>
          <th scope="col" className="w-37 max-md:hidden">
            Last {STRIP_RUNS} runs
          </th>
          <th scope="col" className="w-46 max-lg:hidden">
            Protocols, category
          </th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <Row key={entry.position} list={list} entry={entry} />
        ))}
      </tbody>
    </table>
  )
}
