import type { ReactNode } from 'react'
import { formatDay } from '@/lib/core/time'
import { PROTOCOL_LABELS, REASONS } from '@/lib/core/verdicts'
import type { Retest } from '@/lib/owners/retests'
import { OWNER_LIMITS } from '@/lib/policy/owners'
import type { EndpointView } from '@/lib/queries/endpoints'
import { EndpointLink } from '../endpoint/link'
import { RetestResults } from '../service/retest-results'
import { VerdictLabel } from '../ui/badges'
import { uptimeSample } from '../ui/format'
import { RetestForm, RetirementForm } from './forms'
import { PowerSection, type Standing } from './power'

function Route({ endpoint }: { endpoint: EndpointView }): ReactNode {
  const { id, service, url, protocol, verdict, reason, uptime, isListed, retiredAt } = endpoint
  const isRetired = retiredAt !== null
  return (
    <li className="border-b border-rule py-2.5 first:pt-0">
      <EndpointLink endpointId={id} url={url} />
      <p>
        {isRetired && <strong className="font-semibold">Retired on {formatDay(retiredAt)}. </strong>}
        {verdict && <VerdictLabel verdict={verdict} />}{' '}
        <span className="text-xs text-muted">
          {verdict && '· '}
          {PROTOCOL_LABELS[protocol]} · {reason ? REASONS[reason].text : 'Not probed yet'} · Uptime:{' '}
          {uptimeSample(uptime)}
          {!isListed && !isRetired && ' · Not listed in the last run'}
        </span>
      </p>
      <div className="mt-1 flex flex-wrap gap-x-5 gap-y-2">
        {isListed && !isRetired && <RetestForm service={service} endpointId={id} />}
        {(isListed || isRetired) && <RetirementForm endpointId={id} isRetired={isRetired} />}
      </div>
    </li>
  )
}

interface Props {
  standing: Standing
  endpoints: EndpointView[]
  pager: ReactNode
}

export function RoutesSection({ standing, endpoints, pager }: Props): ReactNode {
  const about = (
    <>
      <p>
        From the next run, a retired endpoint is not probed or counted as listed. Its history stays, and goes
        on counting.
      </p>
      <p>The service must keep another endpoint that works. To opt out of probing, use robots.txt.</p>
    </>
  )
  return (
    <PowerSection standing={standing} power="retire" id="routes" title="Endpoints" about={about}>
      {endpoints.length === 0 && (
        <p className="text-muted">Its endpoints appear here once a run has rated it.</p>
      )}
      <ul>
        {endpoints.map((endpoint) => (
          <Route key={endpoint.id} endpoint={endpoint} />
        ))}
      </ul>
      {pager}
    </PowerSection>
  )
}

export function RetestSection({
  standing,
  latest,
}: {
  standing: Standing
  latest: Retest | null
}): ReactNode {
  const about = (
    <p>
      Check a fix without waiting for the next run. We probe up to {OWNER_LIMITS.endpointsPerRetest} endpoints
      now, the failing ones first. The results are public, and never count in uptime or a rating. You may ask{' '}
      {OWNER_LIMITS.retestsPerDay} times a day.
    </p>
  )
  return (
    <PowerSection standing={standing} power="retest" title="Re-test" about={about}>
      <RetestForm service={standing.service} />
      {latest && <RetestResults retest={latest} />}
    </PowerSection>
  )
}
