import type { ReactNode } from 'react'
import { formatDay } from '@/lib/core/time'
import { PROTOCOL_LABELS, REASONS } from '@/lib/core/verdicts'
import type { EndpointView } from '@/lib/queries/endpoints'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { EndpointLink } from '../endpoint/link'
import { VerdictLabel } from '../ui/badges'
import { categoryLabel, uptimeSample, uptimeShare } from '../ui/format'
import { Figure } from '../ui/layout'
import { UptimeStrip } from '../ui/uptime-strip'

export function describeCategory({ category, categoryInherited }: EndpointView): string {
  return `${categoryLabel(category)}${categoryInherited ? ' (inherited)' : ''}`
}

function describeListing(endpoint: EndpointView): string {
  if (endpoint.retiredAt) return `Retired by its owner on ${formatDay(endpoint.retiredAt)}`
  return endpoint.isListed ? describeCategory(endpoint) : 'No longer listed'
}

export function EndpointTable({ endpoints }: { endpoints: EndpointView[] }): ReactNode {
  return (
    <table className="ledger table-fixed">
      <thead>
        <tr>
          <th scope="col">Endpoint</th>
          <th scope="col" className="w-28 sm:w-56">
            Latest probe
          </th>
          <th scope="col" className="w-26 text-right max-sm:hidden">
            Uptime
          </th>
          <th scope="col" className="w-35 max-md:hidden">
            <span className="ml-2">Last {STRIP_RUNS} runs</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {endpoints.map((endpoint) => (
          <tr key={endpoint.id}>
            <th scope="row">
              <EndpointLink endpointId={endpoint.id} url={endpoint.url} />
              <span className="block text-xs text-muted">
                {PROTOCOL_LABELS[endpoint.protocol]} · {describeListing(endpoint)}
                <span className="block sm:hidden">Uptime: {uptimeSample(endpoint.uptime)}</span>
              </span>
            </th>
            <td>
              {endpoint.verdict ? (
                <VerdictLabel verdict={endpoint.verdict} />
              ) : (
                <span className="text-muted">Not probed yet</span>
              )}
              <span className="block text-xs text-muted">
                {endpoint.reason && REASONS[endpoint.reason].text}
              </span>
            </td>
            <td className="text-right max-sm:hidden">
              <Figure value={uptimeShare(endpoint.uptime)} note={uptimeSample(endpoint.uptime)} />
            </td>
            <td className="max-md:hidden">
              <UptimeStrip outcomes={endpoint.uptime.recent} className="mt-1.5 ml-2 h-5 w-30" />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
